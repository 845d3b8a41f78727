//! Practice, for JavaScript. The page calls `update` before and after any other call.

use linefeud_client_logic::private::Setup;
use wasm_bindgen::prelude::*;

use super::{from_js, key_settings, time, to_js};
use crate::keys::button;
use crate::practice::{PracticePage, PracticeView, SetupField};

#[wasm_bindgen]
pub struct Practice(PracticePage);

#[wasm_bindgen]
impl Practice {
    #[wasm_bindgen(constructor)]
    pub fn new(has_gravity: bool, has_motion: bool, seed: u32, now: f64) -> Self {
        let setup = if has_gravity { Setup::with_gravity() } else { Setup::default() };
        Self(PracticePage::new(setup, has_motion, seed.into(), time(now)))
    }

    pub fn set_keys(&mut self, #[wasm_bindgen(unchecked_param_type = "unknown")] stored: JsValue) {
        self.0.settings = key_settings(stored);
    }

    /// Returns whether the board moves on by itself.
    pub fn update(&mut self, now: f64) -> bool {
        self.0.update(time(now))
    }

    /// Returns whether the key was taken.
    pub fn key(&mut self, #[wasm_bindgen(unchecked_param_type = "KeyEvent")] event: JsValue) -> bool {
        from_js(event).is_some_and(|event| self.0.key(&event))
    }

    pub fn push(&mut self, id: &str, control: &str, is_down: bool) {
        button(id, control, is_down).into_iter().for_each(|button| self.0.push(button));
    }

    /// Lets go of all keys, and stops the board until the next move.
    pub fn pause(&mut self) {
        self.0.practice.pause();
    }

    pub fn restart_if_over(&mut self) {
        self.0.practice.restart_if_over();
    }

    /// Returns the reason if the text will not do for the field at `index`.
    pub fn set(&mut self, index: usize, text: &str) -> Option<String> {
        self.0.set(index, text)
    }

    pub fn fumen(&self) -> String {
        self.0.practice.fumen()
    }

    #[wasm_bindgen(unchecked_return_type = "SetupField[]")]
    pub fn fields(&self) -> JsValue {
        to_js::<Vec<SetupField>>(&self.0.fields())
    }

    #[wasm_bindgen(unchecked_return_type = "BoardChanges | undefined")]
    pub fn board_changes(&mut self) -> JsValue {
        to_js(&self.0.board_changes())
    }

    #[wasm_bindgen(unchecked_return_type = "PracticeView")]
    pub fn view(&self, has_keyboard: bool) -> JsValue {
        to_js::<PracticeView>(&self.0.view(has_keyboard))
    }
}
