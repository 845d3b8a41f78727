//! What JavaScript can call. These types only convert: times are milliseconds, and people are their ids.

#[cfg(feature = "viewer")]
pub mod import;
#[cfg(feature = "viewer")]
pub mod keys;
#[cfg(feature = "viewer")]
pub mod practice;
#[cfg(feature = "room")]
pub mod room;
#[cfg(feature = "viewer")]
pub mod viewer;

use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::keys::KeySettings;

fn time(ms: f64) -> Duration {
    Duration::from_micros((ms * 1000.0) as u64)
}

fn to_js<T: Serialize>(value: &T) -> JsValue {
    let serializer = serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true);
    value.serialize(&serializer).unwrap_throw()
}

/// Anything that is not stored keys gives the defaults.
fn key_settings(stored: JsValue) -> KeySettings {
    KeySettings::new(from_js(stored).unwrap_or_default())
}

fn from_js<T: DeserializeOwned>(value: JsValue) -> Option<T> {
    serde_wasm_bindgen::from_value(value).ok()
}
