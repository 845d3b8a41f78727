//! A stay in a room, for JavaScript. After any call, the page calls `update` and then does what it is asked.

use linefeud_client_logic::private::{ClientExt, Control};
use linefeud_protocol::PlayerId;
use linefeud_protocol::private::MatchId;
use qrcode::{Color, EcLevel, QrCode};
use wasm_bindgen::prelude::*;

use super::{from_js, key_settings, time, to_js};
use crate::keys::{ControlRow, button};
use crate::room::{Room, RoomView, typed_name};

#[wasm_bindgen(js_name = Room)]
pub struct JsRoom {
    room: Room,
    /// What the page was last told.
    shown: Option<RoomView>,
}

#[wasm_bindgen(js_class = Room)]
impl JsRoom {
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Request")] request: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Audience")] audience: JsValue,
        has_motion: bool,
        seed: u32,
    ) -> Self {
        Self {
            room: Room::new(
                from_js(request).unwrap_throw(),
                from_js(audience).unwrap_throw(),
                has_motion,
                seed.into(),
            ),
            shown: None,
        }
    }

    pub fn rejoin(&mut self, #[wasm_bindgen(unchecked_param_type = "Request")] request: JsValue) {
        self.room.rejoin(from_js(request).unwrap_throw());
    }

    pub fn set_audience(&mut self, #[wasm_bindgen(unchecked_param_type = "Audience")] audience: JsValue) {
        self.room.audience = from_js(audience).unwrap_throw();
    }

    pub fn set_keys(&mut self, #[wasm_bindgen(unchecked_param_type = "unknown")] stored: JsValue) {
        self.room.settings = key_settings(stored);
    }

    pub fn connected(&mut self, now: f64) {
        self.room.client.connected(time(now));
    }

    pub fn disconnected(&mut self, now: f64) {
        self.room.client.disconnected(time(now));
    }

    pub fn receive(&mut self, packet: &[u8], now: f64) {
        self.room.client.receive(packet, time(now));
    }

    pub fn update(&mut self, now: f64) {
        self.room.update(time(now));
    }

    pub fn poll_transmit(&mut self, now: f64) -> Option<Vec<u8>> {
        self.room.client.poll_transmit(time(now))
    }

    pub fn wants_socket(&self) -> bool {
        self.room.client.wants_socket()
    }

    pub fn poll_dial(&mut self, now: f64) -> bool {
        self.room.client.poll_dial(time(now))
    }

    #[wasm_bindgen(unchecked_return_type = "RoomEvent | undefined")]
    pub fn poll_event(&mut self) -> JsValue {
        to_js(&self.room.poll_event())
    }

    pub fn deadline(&self, now: f64) -> Option<f64> {
        self.room.deadline(time(now)).map(|deadline| deadline.as_micros() as f64 / 1000.0)
    }

    pub fn is_moving(&self, now: f64) -> bool {
        self.room.is_moving(time(now))
    }

    pub fn is_in_play(&self) -> bool {
        self.room.client.is_in_play()
    }

    /// Whether anyone else is in the room.
    pub fn has_company(&self) -> bool {
        let roster = self.room.client.roster();
        roster.seats.len() as u32 + roster.spectators > 1
    }

    #[wasm_bindgen(unchecked_return_type = "BoardChanges | undefined")]
    pub fn board_changes(&mut self) -> JsValue {
        to_js(&self.room.board_changes())
    }

    /// For each match that the wall shows beside others, what has changed on its boards.
    #[wasm_bindgen(unchecked_return_type = "(BoardChanges | undefined)[]")]
    pub fn glimpse_changes(&mut self) -> JsValue {
        to_js(&self.room.glimpse_changes())
    }

    /// The parts of the view that have changed since the last call.
    #[wasm_bindgen(unchecked_return_type = "Partial<RoomView>[]")]
    pub fn view_changes(&mut self) -> JsValue {
        let view = self.room.view();
        let changes = to_js(&view.changes(self.shown.as_ref()));
        self.shown = Some(view);
        changes
    }

    /// Returns whether the key was taken.
    pub fn key(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "KeyEvent")] event: JsValue,
        now: f64,
    ) -> bool {
        from_js(event).is_some_and(|event| self.room.key(&event, time(now)))
    }

    /// Takes a button of a touch screen or a gamepad. `id` tells it from the others that can be held with it.
    pub fn push(&mut self, id: &str, control: &str, is_down: bool, now: f64) {
        button(id, control, is_down).into_iter().for_each(|button| self.room.push(button, time(now)));
    }

    /// Asks for the last round's replay, which comes as an event.
    pub fn fetch_replay(&mut self) {
        self.room.watch_replay();
    }

    pub fn release_keys(&mut self) {
        self.room.release_keys();
    }

    pub fn interrupt_typing(&mut self) {
        self.room.interrupt_typing();
    }

    pub fn toggle_ready(&mut self) {
        self.room.obey(Control::Ready);
    }

    pub fn click(&mut self, label: &str) {
        self.room.click(label);
    }

    pub fn close_sheet(&mut self) {
        self.room.sheet.go_back();
    }

    pub fn open_person(&mut self, player: u32) {
        self.room.open_person(PlayerId(player));
    }

    pub fn change_team(&mut self, player: u32) {
        self.room.change_team(PlayerId(player));
    }

    pub fn move_seed(&mut self, player: u32, by: i8) {
        self.room.move_seed(PlayerId(player), by);
    }

    pub fn open_match(&mut self, id: u16) {
        self.room.open_match(MatchId(id));
    }

    pub fn watch_match(&mut self, id: u16) {
        self.room.watch_match(MatchId(id));
    }

    pub fn step_score(&mut self, is_second: bool, by: i8) {
        self.room.sheet.step_score(is_second, by);
    }

    pub fn choose_option(&mut self, key: &str, text: &str) {
        self.room.sheet.choose_option(key, text, &self.room.client);
    }

    pub fn apply_options(&mut self, now: f64) {
        self.room.sheet.apply_options(&mut self.room.client, time(now));
    }

    pub fn click_board(&mut self, slot: Option<usize>, is_large: bool) {
        self.room.click_board(slot, is_large);
    }

    pub fn pick(&mut self, player: u32) {
        self.room.pick(PlayerId(player));
    }

    /// Returns false if that takes a new connection.
    pub fn sit_as(&mut self, name: &str) -> bool {
        self.room.sit_as(name)
    }

    /// Returns false while the link is down.
    pub fn say(&mut self, text: &str) -> bool {
        self.room.say(text)
    }

    /// Adds a notice to the chat, for this page only.
    pub fn alert(&mut self, text: &str) {
        self.room.client.alert(text);
    }
}

/// Why this cannot be a name, if it cannot.
#[wasm_bindgen]
pub fn name_problem(text: &str) -> Option<String> {
    typed_name(text).err()
}

/// The modules of a square QR code, row by row, with 1 for a dark one. A link that is too long has none.
#[wasm_bindgen]
pub fn qr_code(link: &str) -> Vec<u8> {
    // A screen is never smudged, and less correction makes a smaller code.
    let modules = QrCode::with_error_correction_level(link, EcLevel::L).map(QrCode::into_colors);
    modules.into_iter().flatten().map(|module| (module == Color::Dark).into()).collect()
}

/// Each control with its keys.
#[wasm_bindgen(unchecked_return_type = "ControlRow[]")]
pub fn control_rows(#[wasm_bindgen(unchecked_param_type = "unknown")] stored: JsValue) -> JsValue {
    to_js(&ControlRow::all(&key_settings(stored)))
}
