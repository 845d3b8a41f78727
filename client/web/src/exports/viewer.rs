//! The replay viewer, for JavaScript. The page calls `update` before and after any other call.

use linefeud_core::Tick;
use linefeud_protocol::PlayerId;
use linefeud_protocol::replay::MAX_FILE_BYTES;
use wasm_bindgen::prelude::*;

use super::{from_js, key_settings, time, to_js};
use crate::keys::{button, key_of};
use crate::viewer::{Viewer, ViewerView};

#[wasm_bindgen(js_name = Viewer)]
pub struct JsViewer(Viewer);

#[wasm_bindgen(js_class = Viewer)]
impl JsViewer {
    /// Throws an error that says what is wrong with the file.
    #[wasm_bindgen(constructor)]
    pub fn new(
        file: &[u8],
        #[wasm_bindgen(unchecked_param_type = "unknown")] stored_keys: JsValue,
        has_motion: bool,
        seed: u32,
        now: f64,
    ) -> Result<Self, JsError> {
        let keys = key_settings(stored_keys);
        Ok(Self(Viewer::open(file, keys, has_motion, seed.into(), time(now))?))
    }

    /// Returns whether the boards move on by themselves.
    pub fn update(&mut self, now: f64) -> bool {
        self.0.update(time(now))
    }

    /// Returns whether the key was taken.
    pub fn key(&mut self, #[wasm_bindgen(unchecked_param_type = "KeyEvent")] event: JsValue) -> bool {
        from_js(event).is_some_and(|event| self.0.key(&event))
    }

    /// Does what the key with this code does.
    pub fn press(&mut self, code: &str) {
        self.0.press(key_of(code));
    }

    pub fn push(&mut self, id: &str, control: &str, is_down: bool) {
        button(id, control, is_down).into_iter().for_each(|button| self.0.push(button));
    }

    pub fn toggle_keys(&mut self) {
        self.0.toggle_keys();
    }

    pub fn try_again(&mut self) {
        self.0.try_again();
    }

    pub fn release_keys(&mut self) {
        self.0.release_all();
    }

    pub fn seek(&mut self, tick: u32) {
        self.0.seek(Tick(tick));
    }

    pub fn pick(&mut self, player: u32) {
        self.0.pick(PlayerId(player));
    }

    pub fn click_board(&mut self, slot: usize) {
        self.0.click_board(slot);
    }

    #[wasm_bindgen(unchecked_return_type = "BoardChanges | undefined")]
    pub fn board_changes(&mut self) -> JsValue {
        to_js(&self.0.board_changes())
    }

    #[wasm_bindgen(unchecked_return_type = "ViewerView")]
    pub fn view(&self) -> JsValue {
        to_js::<ViewerView>(&self.0.view())
    }
}

#[wasm_bindgen]
pub fn max_replay_bytes() -> usize {
    MAX_FILE_BYTES
}
