//! Which sheet covers the page, and the input that goes to it.

use std::time::Duration;

use linefeud_client_logic::Client;
use linefeud_client_logic::private::tournament::steps;
use linefeud_client_logic::private::{Control, KeyPhase, Keystroke};

use super::sheet::Sheet;
use super::tournament::sheets::TournamentSheet;

#[derive(Default)]
pub(crate) struct OpenSheet(Option<Sheet>);

impl OpenSheet {
    pub(super) fn get(&self) -> Option<&Sheet> {
        self.0.as_ref()
    }

    pub(super) fn open(&mut self, sheet: Sheet) {
        self.0 = Some(sheet);
    }

    /// Returns whether one was open.
    pub(super) fn close(&mut self) -> bool {
        self.0.take().is_some()
    }

    /// Closes the sheet. One that was reached from the bracket leads back there.
    pub(crate) fn go_back(&mut self) {
        self.0 = self.0.as_ref().and_then(Sheet::back);
    }

    /// Closes a sheet that has lost its purpose.
    pub(super) fn update(&mut self, client: &Client, now: Duration) {
        self.0.take_if(|sheet| client.failure().is_some() || !sheet.update(client, now));
    }

    /// Closes a sheet if this is the key that opens it, and returns whether it did.
    pub(super) fn close_by_its_key(&mut self, stroke: Keystroke, control: Option<Control>) -> bool {
        let is_its_key = |sheet: &mut Sheet| match control {
            Some(control) => {
                stroke.phase == KeyPhase::Press && control == Control::Help && *sheet == Sheet::Help
            }
            None => steps::is_bracket_key(stroke) && sheet.is_bracket(),
        };
        self.0.take_if(is_its_key).is_some()
    }

    pub(crate) fn step_score(&mut self, is_second: bool, by: i8) {
        if let Some(Sheet::Tournament(TournamentSheet::Score(form))) = &mut self.0 {
            form.step(is_second.into(), by);
        }
    }

    pub(crate) fn choose_option(&mut self, key: &str, text: &str, client: &Client) {
        if let Some(Sheet::Options(form)) = &mut self.0 {
            form.choose(key, text, client);
        }
    }

    pub(crate) fn apply_options(&mut self, client: &mut Client, now: Duration) {
        if let Some(Sheet::Options(form)) = &mut self.0 {
            form.apply(client, now);
        }
    }
}
