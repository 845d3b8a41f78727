//! Finding servers. What uses mDNS or listens beyond loopback runs in network namespaces.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::rig::*;

fn list(arguments: &str) -> Value {
    serde_json::from_str(&Background::start(&format!("list --json {arguments}")).finish()).unwrap()
}

#[test]
fn list_gives_a_servers_rooms() {
    let (_server, address) = serve("");
    let bob = Term::run(&format!("join {address}/r/den --name bob"));
    bob.wait_for("den - 1 of 8 seats");
    let listed = list(&format!("HTTP://{address}/"));
    assert_eq!(listed["servers"][0]["address"], address);
    assert_eq!(listed["servers"][0]["rooms"][0]["name"], "main");
    assert_eq!(
        listed["servers"][0]["rooms"][1],
        json!({"name": "den", "players": 1, "seats": 8, "spectators": 0, "playing": false, "locked": false, "names": ["bob"]})
    );
    assert_eq!(
        Background::start(&format!("list {address}")).finish(),
        format!("{address}\n  main  0/8 players\n  den   1/8 players: bob\n")
    );
}

#[test]
fn list_succeeds_when_a_password_is_wanted() {
    let (_server, address) = serve("--password sesame");
    for (flags, problem) in [("", "needs a password"), ("--password barley", "wrong password")] {
        let server = &list(&format!("{address} {flags}"))["servers"][0];
        assert_eq!((&server["locked"], &server["rooms"]), (&json!(true), &json!([])));
        assert!(server["problem"].as_str().unwrap().contains(problem));
    }
    assert_eq!(list(&format!("{address} --password sesame"))["servers"][0]["rooms"][0]["name"], "main");
}

#[test]
fn with_the_lan_off_both_commands_say_what_to_type() {
    let output = command(home().path(), "list --json").output().unwrap();
    assert!(output.status.success() && output.stdout == b"{\"servers\":[]}\n");
    assert!(String::from_utf8(output.stderr).unwrap().contains("type the address"));
    let mut ada = Term::run("join");
    ada.wait_for("LINEFEUD_NO_LAN").send(ESC);
    assert_eq!(ada.wait_for_exit(), 0);
}

#[test]
fn a_recent_server_is_offered_with_its_rooms_kept_fresh() {
    let ((_server, address), home) = (serve(""), home());
    let mut first = Term::run_in(home.path(), &format!("watch {address}"));
    first.wait_for("0 of 8 seats").send(CTRL_C);
    first.wait_for_exit();
    let ada = Term::run_in(home.path(), "join");
    ada.wait_for(&format!("{address} - joined recently")).wait_for("> main").send(DOWN).send(UP);
    let _bob = Term::run(&format!("join {address} --name bob --room den"));
    ada.wait_for("1/8 players: bob").send(DOWN).wait_for("> den").send("\r").wait_for("den - 2 of 8 seats");
}

#[test]
fn the_picker_asks_for_passwords_and_hides_them() {
    let (_server, address) = serve("--password sesame");
    let bob = Term::run(&format!("join {address}/r/den --name bob --password sesame --room-password walnut"));
    bob.wait_for("den - 1 of 8 seats");
    let ada = Term::run("join");
    ada.wait_for("Type an address").send(&format!("{address}/r/den\r")).wait_for("The server at");
    ada.send("barley").wait_for("******").send("\r").wait_for("wrong password");
    ada.send("sesame\r").wait_for("The room den needs a password");
    ada.send("walnut\r").wait_for("den - 2 of 8 seats");
    assert!(["barley", "sesame", "walnut"].iter().all(|password| !ada.bytes().contains(password)));
}

#[test]
fn a_round_is_played_through_tls() {
    let (_server, address) = serve("");
    let front = TlsFront::to(&address, "127.0.0.1", 4000);
    let start = |arguments: String| Background::start_with(&arguments, &[front.trust()]);
    assert!(start(format!("list wss://{}", front.address)).finish().contains("main  0/8 players"));
    let _bot = start(format!("bot HTTPS://{}/r/den/ --name rob", front.address));
    let ada = join(&format!("{address}/r/den"), "ada");
    ada.wait_for_play().wait_for_well("rob", |well| well.cells() > 8);
}

#[test]
fn a_wrong_certificate_is_refused_with_its_cause() {
    let (_server, address) = serve("");
    let [good, misnamed, expired] = [("127.0.0.1", 4000), ("games.example", 4000), ("127.0.0.1", 2001)]
        .map(|(name, year)| TlsFront::to(&address, name, year));
    for (target, trust, cause) in [
        (good.address.to_string(), misnamed.trust(), "not signed by anyone whom this machine trusts"),
        (misnamed.address.to_string(), misnamed.trust(), "is for another name"),
        (expired.address.to_string(), expired.trust(), "has expired"),
        (good.address.to_string(), ("SSL_CERT_FILE", "/dev/null"), "no root certificates"),
        (address.clone(), good.trust(), "try ws://"),
    ] {
        let mut list = command(home().path(), &format!("list wss://{target}"));
        let output = list.envs([trust]).env_remove("SSL_CERT_DIR").output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && error.contains(cause) && error.lines().count() == 1, "{error}");
    }
}

#[test]
#[ignore = "needs root and iproute2"]
fn list_finds_a_server_that_answers_on_all_its_addresses() {
    let network = Network::new();
    let (host, guest) = (network.machine(1), network.machine(2));
    let mut server = host.start_with("serve", &[]);
    assert_eq!(server.address(), "0.0.0.0:4410");
    let [found] = &guest.list("")[..] else { panic!("not exactly one server") };
    assert_eq!((&found["address"], &found["port"]), (&json!("192.168.77.1:4410"), &json!(4410)));
    let addresses: Vec<String> = serde_json::from_value(found["addresses"].clone()).unwrap();
    assert_eq!(addresses[..2], ["192.168.77.1", "fd77::1"]);
    for address in addresses {
        assert_eq!(guest.list(&address)[0]["rooms"][0]["name"], "main");
    }
    assert_eq!(host.list("").len(), 1);
}

#[test]
#[ignore = "needs root, iproute2 and Python"]
fn a_local_name_is_found_without_the_systems_help() {
    let network = Network::new();
    let (host, guest) = (network.machine(1), network.machine(2));
    let _server = host.serve("");
    // The server answers to a random name, which is in its reply to a question for the service.
    let ask_for_name = r#"python3 -c '
import re, socket
lan = socket.socket(type=socket.SOCK_DGRAM)
lan.bind(("", 5353))
own = socket.inet_aton("192.168.77.2")
lan.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, socket.inet_aton("224.0.0.251") + own)
lan.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, own)
lan.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_LOOP, 0)
lan.sendto(bytes(5) + b"\1" + bytes(6) + b"\t_linefeud\4_tcp\5local\0\0\14\0\1", ("224.0.0.251", 5353))
lan.settimeout(1)
print(re.search(b"linefeud-[0-9a-f]{16}", lan.recv(9000))[0].decode(), end=".local")' || true"#;
    let name = eventually(|| {
        Some(guest.shell(ask_for_name)).filter(|name| !name.is_empty()).ok_or("no reply".into())
    });
    assert_eq!(guest.list(&name)[0]["rooms"][0]["name"], "main");
    let mut unasked = guest.start_with(&format!("list {name}"), &[("LINEFEUD_NO_LAN", "1")]);
    assert_eq!(unasked.child.wait().unwrap().code(), Some(1));
}

#[test]
#[ignore = "needs root, iproute2 and curl"]
fn only_a_page_on_the_servers_own_machine_learns_the_address_for_guests() {
    let network = Network::new();
    let (host, guest) = (network.machine(1), network.machine(2));
    let _server = host.serve("");
    let ask = |address| format!("curl --silent --noproxy '*' http://{address}:4410/api/address");
    assert_eq!(host.shell(&ask("127.0.0.1")), r#"{"address":"192.168.77.1:4410"}"#);
    assert!(guest.shell(&ask("192.168.77.1")).starts_with("Nothing is here"));
}

#[test]
#[ignore = "needs root and iproute2"]
fn join_and_watch_go_straight_to_the_only_host() {
    let network = Network::new();
    let (host, guest) = (network.machine(1), network.machine(2));
    let bob = guest.term("join --name bob");
    bob.wait_for("firewall, guest Wi-Fi").wait_for("TCP 4410").wait_for("UDP 5353");
    let ada = host.term("host --room den");
    ada.wait_for("linefeud join 192.168.77.1 --room den");
    bob.wait_for("den - 2 of 8 seats");
    guest.term("watch --name eve").wait_for("den - 2 of 8 seats");
}

#[test]
#[ignore = "needs root and iproute2"]
fn the_picker_follows_servers_as_they_come_and_go() {
    let network = Network::new();
    let [first, second, guest] = [1, 2, 3].map(|number| network.machine(number));
    let (stopped, killed, _kept) = (first.serve(""), first.serve("--port 7000"), second.serve(""));
    let bob = guest.term("join --name bob");
    bob.wait_for("192.168.77.1:4410").wait_for("192.168.77.1:7000").wait_for("192.168.77.2:4410").send(DOWN);
    let stopping = Instant::now();
    signal(stopped.child.id(), "TERM");
    bob.wait_for_no("192.168.77.1:4410");
    assert!(stopping.elapsed() < Duration::from_secs(4), "it said no goodbye");
    drop(killed);
    bob.wait_for_no("192.168.77.1:7000").wait_for("Join a game");
}

#[test]
#[ignore = "needs root and iproute2"]
fn a_locked_server_is_found_and_asks_for_its_password() {
    let network = Network::new();
    let (host, guest) = (network.machine(1), network.machine(2));
    let _server = host.serve("--password sesame");
    assert_eq!(guest.list("")[0]["locked"], true);
    assert_eq!(guest.list("--password sesame")[0]["rooms"][0]["name"], "main");
    let bob = guest.term("join --name bob --room den");
    bob.wait_for("The server at").send("sesame\r").wait_for("den - 1 of 8 seats");
    let eve = guest.term("");
    eve.keep_name()
        .wait_for("Host")
        .send(DOWN)
        .send("\r")
        .wait_for("needs a password")
        .send("\r")
        .wait_for("The server at");
    eve.send("sesame\r").wait_for("> den").send("\r").wait_for("den - 2 of 8 seats");
}

#[test]
#[ignore = "needs root and iproute2"]
fn loopback_and_the_switch_keep_a_server_unannounced() {
    let network = Network::new();
    let (host, guest) = (network.machine(1), network.machine(2));
    let mut silent = host.start_with("serve", &[("LINEFEUD_NO_LAN", "1")]);
    silent.address();
    let _others = (host.serve("--bind 127.0.0.1 --port 7000"), host.serve("--bind 192.168.77.1 --port 7001"));
    for machine in [&host, &guest] {
        let [found] = &machine.list("")[..] else { panic!("not exactly one server") };
        assert_eq!((&found["addresses"], &found["port"]), (&json!(["192.168.77.1"]), &json!(7001)));
    }
}

#[test]
#[ignore = "needs root and iproute2"]
fn dead_and_virtual_interfaces_stop_nothing() {
    let (network, host, guest) = (Network::new(), Machine::new(), Machine::new());
    for (machine, number) in [(&host, 1), (&guest, 2)] {
        // One is down, one has no carrier, and one is up but too small to send anything.
        machine.shell(
            "ip link add name eth1 type veth peer name eth2; ip link set dev eth1 up
             ip address add 10.1.0.1/24 dev eth1; ip address add 10.2.0.1/24 dev eth2
             ip link add name docker0 mtu 68 type veth peer name veth0; ip address add 172.17.0.1/16 dev docker0
             ip link set dev docker0 up; ip link set dev veth0 up",
        );
        network.plug(machine, number);
    }
    let ada = host.term("host");
    ada.wait_for("linefeud join 192.168.77.1");
    let found = &guest.list("")[0];
    assert_eq!((&found["name"], &found["address"]), (&json!("ada"), &json!("192.168.77.1:4410")));
}

#[test]
#[ignore = "needs root and iproute2"]
fn either_kind_of_address_is_enough() {
    for (removal, address) in [
        ("echo 1 > /proc/sys/net/ipv6/conf/all/disable_ipv6", "192.168.77.1:4410"),
        ("ip -4 address flush dev eth0", "[fd77::1]:4410"),
        ("ip address flush dev eth0 scope global", "[fe80::"),
    ] {
        let network = Network::new();
        let machines = [1, 2].map(|number| network.machine(number));
        machines.iter().for_each(|machine| drop(machine.shell(removal)));
        let _server = machines[0].serve("");
        let found = &machines[1].list("")[0];
        assert!(
            found["address"].as_str().unwrap().starts_with(address) && found["problem"].is_null(),
            "{found}"
        );
    }
}

#[test]
#[ignore = "needs root and iproute2"]
fn an_address_that_does_not_answer_gets_the_usual_causes() {
    let network = Network::new();
    let guest = network.machine(2);
    let mut bob = guest.term("join 192.168.77.1");
    assert_eq!(bob.wait_for_exit(), 1);
    eventually(|| {
        bob.bytes().contains("firewall, guest Wi-Fi, WSL2 or NAT; type").then_some(()).ok_or(bob.bytes())
    });
}

#[test]
#[ignore = "needs root and iproute2"]
fn an_evening_of_six_goes_on_past_an_idler_a_latecomer_and_the_leaders_leaving() {
    let network = Network::new();
    let machines: Vec<_> = (1..=6).map(|number| network.machine(number)).collect();
    let ada = machines[0].term("host --name ada");
    ada.wait_for("linefeud join 192.168.77.1");
    let join = |number: usize, name: &str| machines[number].term(&format!("join --name {name}"));
    let bob = join(1, "bob");
    bob.wait_for("2 of 8 seats");
    let (cy, dot, idler) = (join(2, "cy"), join(3, "dot"), join(4, "idler"));
    for guest in [&ada, &bob, &cy, &dot] {
        guest.wait_for("5 of 8 seats").send("\r");
    }
    // The warning comes after 45 s, which is longer than one wait lasts.
    std::thread::sleep(Duration::from_secs(20));
    idler.wait_for("The others are waiting");
    ada.wait_for_play();

    let late = join(5, "late");
    late.wait_for("You sit this round out").send("\r");
    pick(menu(&ada, "Leave the room"), "Yes, leave").wait_for("The server is still running");
    cy.drop_until("You came 3rd");
    dot.drop_until("bob wins");
    for guest in [&bob, &cy, &dot] {
        guest.wait_for("bob leader").wait_for("Tonight: bob 1").send("\r");
    }
    late.wait_for("Starting in").wait_for_play().wait_for("4 left");
    idler.wait_for("late");
}
