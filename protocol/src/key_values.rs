//! The body of a message that can grow: a reader takes the keys that it knows, and skips the rest.

use std::fmt;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::text::Sentence;

const MAX_KEYS: usize = 64;

/// Up to 64 keys, each with a value. In JSON it is an object.
#[derive(Clone, Debug, Default, Eq)]
pub struct KeyValues(Vec<(Sentence, Value)>);

/// The wire has these three kinds for good, so that a reader can skip any key. In JSON each is a bare value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    Flag(bool),
    Number(u32),
    Word(Sentence),
}

impl Value {
    pub fn word(text: &str) -> Self {
        Self::Word(Sentence::new(text))
    }
}

impl KeyValues {
    /// If a key is there twice, its last value counts.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0.iter().rfind(|(each, _)| each.as_str() == key).map(|(_, value)| value)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// The order of the keys means nothing, and JSON does not keep it.
impl PartialEq for KeyValues {
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().chain(&other.0).all(|(key, _)| self.get(key.as_str()) == other.get(key.as_str()))
    }
}

/// Keeps the first 64 keys.
impl<'a> FromIterator<(&'a str, Value)> for KeyValues {
    fn from_iter<I: IntoIterator<Item = (&'a str, Value)>>(pairs: I) -> Self {
        Self(pairs.into_iter().take(MAX_KEYS).map(|(key, value)| (Sentence::new(key), value)).collect())
    }
}

impl Serialize for KeyValues {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<'de> Deserialize<'de> for KeyValues {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Pairs)
    }
}

struct Pairs;

impl<'de> Visitor<'de> for Pairs {
    type Value = KeyValues;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at most {MAX_KEYS} keys with their values")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<KeyValues, A::Error> {
        let mut pairs = Vec::new();
        while let Some(pair) = map.next_entry()? {
            if pairs.len() == MAX_KEYS {
                return Err(A::Error::invalid_length(MAX_KEYS + 1, &self));
            }
            pairs.push(pair);
        }
        Ok(KeyValues(pairs))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Value")]
enum BinaryValue {
    Flag(bool),
    Number(u32),
    Word(Sentence),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Value", untagged, expecting = "a value is true, false, text, or a whole number from 0 up")]
enum JsonValue {
    Flag(bool),
    Number(u32),
    Word(Sentence),
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            JsonValue::serialize(self, serializer)
        } else {
            BinaryValue::serialize(self, serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            JsonValue::deserialize(deserializer)
        } else {
            BinaryValue::deserialize(deserializer)
        }
    }
}
