//! Runs the practice screen.

use linefeud_client_logic::private::{Practice, Setup};

use super::Ui;
use crate::screens::{PracticeAnswer, PracticeScreen};
use crate::terminal::Quit;

/// With a `seed`, each new start deals the same pieces.
pub async fn practise(ui: &mut Ui, setup: Setup, seed: Option<u64>) -> Result<(), Quit> {
    let practice =
        Practice::new(setup, seed.unwrap_or_else(rand::random), seed.is_some(), ui.opened.elapsed());
    let mut screen = PracticeScreen::new(practice);
    loop {
        match ui.run(&mut screen).await? {
            PracticeAnswer::Copy(text) => ui.terminal.copy(&text),
            PracticeAnswer::Settings => ui.edit_settings().await?,
            PracticeAnswer::Leave => return Ok(()),
        }
    }
}
