//! The player's keys, for JavaScript.

use wasm_bindgen::prelude::*;

use super::{from_js, to_js};
use crate::keys::{KeySettings, KeysView, StoredKeys};

#[wasm_bindgen]
pub struct Keys(pub(super) KeySettings);

#[wasm_bindgen]
impl Keys {
    /// Anything that is not stored keys gives the defaults.
    #[wasm_bindgen(constructor)]
    pub fn new(#[wasm_bindgen(unchecked_param_type = "unknown")] stored: JsValue) -> Self {
        Self(KeySettings::new(from_js(stored).unwrap_or_default()))
    }

    #[wasm_bindgen(unchecked_return_type = "StoredKeys")]
    pub fn stored(&self) -> JsValue {
        to_js::<StoredKeys>(self.0.stored())
    }

    #[wasm_bindgen(unchecked_return_type = "KeysView")]
    pub fn view(&self) -> JsValue {
        to_js::<KeysView>(&self.0.view())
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
