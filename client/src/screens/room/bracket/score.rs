//! The panel on which a referee sets a match's score.

use linefeud_client_logic::private::Key;
use linefeud_client_logic::private::tournament::ScoreForm;
use ratatui_core::text::Line;

use crate::draw::{Canvas, Tone, words};
use crate::input::Input;
use crate::screens::room::menu::MenuItem;
use crate::screens::widgets::{move_cursor, pressed, sideways};

pub(in crate::screens::room) struct ScorePanel {
    form: ScoreForm,
    side: usize,
}

impl ScorePanel {
    pub(in crate::screens::room) fn new(form: ScoreForm) -> Self {
        Self { form, side: 0 }
    }

    pub(in crate::screens::room) fn handle(&mut self, input: &Input) -> Option<MenuItem> {
        match pressed(input)? {
            Key::Esc => return Some(MenuItem::Bracket),
            Key::Enter => return Some(MenuItem::Wish(self.form.wish())),
            key if sideways(key) != 0 => self.form.step(self.side, sideways(key)),
            key => move_cursor(&mut self.side, 2, key),
        }
        None
    }

    pub(in crate::screens::room) fn draw(&self, canvas: &mut Canvas<'_>) {
        let ScoreForm { names, score, first_to, .. } = &self.form;
        let line = |side: usize| {
            let name = canvas.item(&words::column(&names[side], 22), side == self.side);
            Line::from(vec![name, canvas.span(format!(" {:>2}", score[side]), Tone::Strong)])
        };
        canvas.dialog(&format!("The score, first to {first_to}"), vec![line(0), line(1)]);
        canvas.status(canvas.line("Left, Right change · Enter sets it", Tone::Quiet), "Esc goes back");
    }
}
