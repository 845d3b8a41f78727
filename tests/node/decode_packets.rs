//! Turns binary packets into the JSON protocol's, so that the browser tests can read what a page says and hears.
//!
//! A line of input is `hello`, `client` or `server`, a space, and a packet in hexadecimal. Its line of output is the
//! array of the packet's messages, or a string that says what is wrong with it.

use std::io::stdin;

use anyhow::{Context, Result, bail};
use linefeud_protocol::{ClientMessage, Hello, JsonMessage, Message, ServerMessage};

fn main() -> Result<()> {
    for line in stdin().lines() {
        let answer = decode(&line?).or_else(|error| serde_json::to_string(&error.to_string()))?;
        println!("{answer}");
    }
    Ok(())
}

fn decode(line: &str) -> Result<String> {
    let (kind, digits) = line.split_once(' ').context("the line has no packet")?;
    let packet = from_hexadecimal(digits).context("the packet is not in hexadecimal")?;
    Ok(match kind {
        "hello" => Hello::read(&packet).context("the packet is not a hello")?.to_json(),
        "client" => ClientMessage::to_json(&ClientMessage::read_all(&packet)?),
        "server" => ServerMessage::to_json(&ServerMessage::read_all(&packet)?),
        _ => bail!("{kind} is not a kind of packet"),
    })
}

fn from_hexadecimal(digits: &str) -> Option<Vec<u8>> {
    (0..digits.len()).step_by(2).map(|at| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok()).collect()
}
