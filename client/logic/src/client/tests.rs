//! How a client and its server agree on what they support.

use linefeud_protocol::private::OptionSet;
use linefeud_protocol::{
    Frame, Hello, Message, Name, Options, Order, Role, ServerMessage, Stage, Support, Value,
};

use super::*;

const NOW: Duration = Duration::ZERO;

fn join() -> Join {
    Join::new(Name::salvage("ada"), Role::Player)
}

fn packets(client: &mut Client) -> Vec<Vec<u8>> {
    std::iter::from_fn(|| client.poll_transmit(NOW)).collect()
}

/// Delivers one packet. `has_heard_us` is whether the server has read a heartbeat on this connection.
fn tell(client: &mut Client, messages: &[ServerMessage], has_heard_us: bool) {
    let frame = Frame { number: 1, echo_ms: has_heard_us.then_some(0), stage: Stage::Lobby };
    let packet: Vec<_> =
        messages.iter().chain([&ServerMessage::Frame(frame)]).flat_map(Message::to_packet).collect();
    client.receive(&packet, NOW);
}

/// Connects as far as the first packet, which a server sends before it has read the client's `Support`.
fn connect(client: &mut Client, options: Options) {
    client.connected(NOW);
    packets(client);
    client.receive(&Hello::OURS.to_packet(), NOW);
    tell(client, &[ServerMessage::Roster(Roster { options, ..Roster::default() })], false);
}

fn first_to(first_to: u8) -> Options {
    Options { first_to, ..Options::default() }
}

/// The server tells other options by key than in its roster, so that a test sees which of them counts.
fn on_a_new_server() -> Client {
    let mut client = Client::new(join());
    connect(&mut client, first_to(2));
    let values = OptionSet::from(first_to(3)).values();
    tell(&mut client, &[ServerMessage::Support(Support::OURS), ServerMessage::Options(values)], true);
    client
}

/// What goes out when the leader turns hold off.
fn request(client: &mut Client) -> ClientMessage {
    let mut wanted = client.options();
    wanted.released.hold = false;
    client.change_options(&wanted);
    ClientMessage::read_all(&packets(client)[0]).unwrap().remove(0)
}

fn set_options(first_to: u8) -> ClientMessage {
    ClientMessage::Order(Order::SetOptions(Options { first_to, hold: false, ..Options::default() }))
}

#[test]
fn every_connection_opens_with_the_hello_the_join_and_the_support_each_alone() {
    let mut client = Client::new(join());
    for _ in 0..2 {
        client.connected(NOW);
        client.say("hi");
        let greeting = [
            Hello::OURS.to_packet(),
            ClientMessage::Join(join()).to_packet(),
            ClientMessage::Support(Support::OURS).to_packet(),
        ];
        assert_eq!(packets(&mut client)[..3], greeting);
        client.disconnected(NOW);
    }
}

#[test]
fn a_released_server_tells_options_in_its_roster_and_is_sent_them_all() {
    let mut client = Client::new(join());
    connect(&mut client, first_to(2));
    tell(&mut client, &[], true);
    assert_eq!((client.server_support(), client.options().released), (Support::RELEASED, first_to(2)));
    assert_eq!(request(&mut client), set_options(2));
}

#[test]
fn a_new_server_tells_options_by_key_and_is_sent_only_the_changes() {
    let mut client = on_a_new_server();
    assert_eq!((client.server_support(), client.options().released), (Support::OURS, first_to(3)));
    let changes = [("hold", Value::Flag(false))].into_iter().collect();
    assert_eq!(request(&mut client), ClientMessage::ChangeOptions(changes));
}

#[test]
fn a_server_that_was_replaced_by_a_released_one_is_treated_as_that() {
    let mut client = on_a_new_server();
    connect(&mut client, first_to(4));
    assert_eq!(request(&mut client), set_options(4));
    tell(&mut client, &[], true);
    assert_eq!((client.server_support(), client.options().released), (Support::RELEASED, first_to(4)));
}

#[test]
fn what_the_server_supports_stays_on_show_while_the_client_reconnects() {
    let mut client = on_a_new_server();
    for _ in 0..2 {
        client.disconnected(NOW);
        connect(&mut client, first_to(3));
        assert_eq!(client.server_support(), Support::OURS);
    }
    tell(&mut client, &[ServerMessage::Support(Support::OURS)], true);
    assert_eq!(client.server_support(), Support::OURS);
}
