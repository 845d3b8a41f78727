//! The player's keys, for JavaScript.

use wasm_bindgen::prelude::*;

use super::{key_settings, to_js};
use crate::keys::{KeySettings, KeysView, StoredKeys};

#[wasm_bindgen]
pub struct Keys(KeySettings);

#[wasm_bindgen]
impl Keys {
    #[wasm_bindgen(constructor)]
    pub fn new(#[wasm_bindgen(unchecked_param_type = "unknown")] stored: JsValue) -> Self {
        Self(key_settings(stored))
    }

    #[wasm_bindgen(unchecked_return_type = "StoredKeys")]
    pub fn stored(&self) -> JsValue {
        to_js::<StoredKeys>(self.0.stored())
    }

    #[wasm_bindgen(unchecked_return_type = "KeysView")]
    pub fn view(&self) -> JsValue {
        to_js(&KeysView::of(&self.0))
    }

    /// Returns a warning if another control has lost the key.
    pub fn bind(&mut self, control: &str, code: &str) -> Option<String> {
        self.0.bind(control, code)
    }

    pub fn unbind(&mut self, control: &str, code: &str) {
        self.0.unbind(control, code);
    }

    /// Returns the reason if the text will not do.
    pub fn set_handling(&mut self, name: &str, text: &str) -> Option<String> {
        self.0.set(name, text)
    }
}
