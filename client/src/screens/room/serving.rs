//! The screen of a host who has left the room while the server goes on.

use linefeud_client_logic::private::Key;
use ratatui_core::layout::Alignment;

use super::hosting::{Code, HostPanel, INVITE_KEY, OTHER_CODE_KEY};
use super::menu::{Menu, MenuItem};
use crate::draw::{Canvas, Tone};
use crate::input::Input;
use crate::screens::screen::{Context, Screen};
use crate::screens::widgets::pressed;

pub(crate) struct ServingScreen {
    pub(crate) hosting: HostPanel,
    /// Why the host is out of the room, if that was not their choice.
    reason: Option<String>,
    asking: Option<Menu>,
    code: Option<Code>,
}

impl ServingScreen {
    pub(crate) fn new(hosting: HostPanel, reason: Option<String>) -> Self {
        Self { hosting, reason, asking: None, code: None }
    }
}

impl Screen for ServingScreen {
    /// Whether to go back into the room.
    type Answer = bool;

    fn handle(&mut self, input: &Input, _: &Context) -> Option<bool> {
        if let Some(menu) = &mut self.asking {
            let is_sure = menu.handle(input)? == MenuItem::QuitAnyway;
            self.asking = None;
            return is_sure.then_some(false);
        }
        match pressed(input)? {
            OTHER_CODE_KEY if self.code.is_some() => {
                self.code = self.code.map(Code::other);
                None
            }
            key if self.code.is_some() || key == INVITE_KEY => {
                self.code = self.code.xor(Some(Code::default()));
                None
            }
            Key::Enter => Some(true),
            Key::Char('q') => {
                self.asking =
                    self.hosting.question(0).map(|question| Menu::asking(question, MenuItem::QuitAnyway));
                self.asking.is_none().then_some(false)
            }
            _ => None,
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, _: &Context) {
        if let Some(menu) = &self.asking {
            return menu.draw(canvas, Alignment::Center);
        } else if let Some(code) = self.code {
            return self.hosting.draw_code(canvas, code);
        }
        let mut lines: Vec<_> =
            self.reason.iter().flat_map(|reason| canvas.wrapped(reason, Tone::Warning, 50)).collect();
        lines.extend(self.hosting.lines(canvas, 50));
        canvas.dialog("The server is still running", lines);
        canvas.status(canvas.line("Enter goes back into the room · Q ends the server", Tone::Quiet), "");
    }
}
