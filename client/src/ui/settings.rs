//! Runs the settings screen, and saves what it changes.

use super::Ui;
use crate::home::{Identities, Settings, SettingsError};
use crate::screens::{NamePrompt, SettingsAnswer, SettingsScreen};
use crate::terminal::Quit;

impl Ui {
    pub(super) async fn edit_settings(&mut self) -> Result<(), Quit> {
        let mut screen = SettingsScreen::default();
        while let SettingsAnswer::Change(changed) = self.run(&mut screen).await? {
            if let Err(why) = self.change_settings(*changed) {
                screen.report_unsaved(&why);
            }
        }
        Ok(())
    }

    /// The answer is saved even if it is the login name, so that nobody is asked twice.
    pub(super) async fn ask_for_name(&mut self) -> Result<(), Quit> {
        let name = Some(self.run(&mut NamePrompt::new(&self.context.settings.name())).await?);
        match self.change_settings(Settings { name, ..self.context.settings.clone() }) {
            Ok(()) => Ok(()),
            Err(why) => self.tell("Your name is not saved", &why.to_string()).await,
        }
    }

    /// Puts settings in force, even if they cannot be saved; the next change then saves them too. A saved
    /// change of name takes the player's identities along.
    pub(super) fn change_settings(&mut self, changed: Settings) -> Result<(), SettingsError> {
        self.context.settings = changed;
        self.context.settings.save_changes(&self.saved_settings, &self.home)?;
        let before = std::mem::replace(&mut self.saved_settings, self.context.settings.clone());
        let [old, new] = [&before, &self.context.settings].map(Settings::name);
        if old != new {
            Identities::of(&self.home, &old).move_to(&Identities::of(&self.home, &new));
        }
        Ok(())
    }
}
