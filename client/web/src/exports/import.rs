//! The import of another game's settings, for JavaScript.

use linefeud_client_logic::private::Import;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::{key_settings, to_js};
use crate::keys::StoredKeys;

#[derive(Serialize, Tsify)]
struct Imported {
    stored: StoredKeys,
    taken: Vec<String>,
    left: Vec<String>,
}

/// Throws an error that says what is wrong with the file.
#[wasm_bindgen(unchecked_return_type = "Imported")]
pub fn import_ttc(
    text: &str,
    #[wasm_bindgen(unchecked_param_type = "unknown")] stored: JsValue,
) -> Result<JsValue, JsError> {
    let mut settings = key_settings(stored);
    let Import { taken, left, .. } = settings.import(text)?;
    Ok(to_js(&Imported { stored: settings.stored().clone(), taken, left }))
}

#[wasm_bindgen]
pub fn max_ttc_bytes() -> usize {
    Import::MAX_FILE_BYTES
}
