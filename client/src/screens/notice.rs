//! One message that must be read, such as why a game ended.

use linefeud_client_logic::private::Key;

use super::screen::{Context, Screen};
use super::widgets::pressed;
use crate::draw::{Canvas, Tone, words};
use crate::input::Input;

pub(crate) struct Notice<'a> {
    pub(crate) title: &'a str,
    pub(crate) text: &'a str,
}

impl Screen for Notice<'_> {
    type Answer = ();

    /// Only a few keys close the notice, since the player's hands may still be playing.
    fn handle(&mut self, input: &Input, _: &Context) -> Option<()> {
        matches!(pressed(input)?, Key::Enter | Key::Esc | Key::Char('q')).then_some(())
    }

    fn draw(&self, canvas: &mut Canvas<'_>, _: &Context) {
        let lines =
            canvas.wrapped(&words::capitalised(self.text), Tone::Plain, canvas.body().width.min(78) - 6);
        canvas.dialog(self.title, lines);
        canvas.status(canvas.line("Enter closes", Tone::Quiet), "");
    }
}
