//! `--public`, against the real miniupnpd in network namespaces.

use std::net::Ipv4Addr;
use std::time::{SystemTime, UNIX_EPOCH};

use crate::rig::*;

const PROTOCOLS: [Speaks; 3] = [Speaks::Upnp, Speaks::NatPmp, Speaks::Pcp];

/// The arguments of the lobby's command for friends elsewhere.
fn outside_command(host: &Term) -> String {
    host.wait_for("Friends elsewhere");
    let panel = host.panel();
    let command = panel.split_once("press I): linefeud ").and_then(|(_, rest)| rest.split_once(" http://"));
    command.expect(&panel).0.to_owned()
}

fn a_guest_from_outside_plays_a_round(speaks: Speaks) {
    let router = Router::new(speaks);
    let mut ada = router.home.term("host --public --ready");
    let command = outside_command(&ada);
    assert!(command.starts_with(&format!("join {OUTER_IP} --password ")), "{command}");
    ada.wait_for(&format!("http://{OUTER_IP}:4410/r/main")).wait_for("http://192.168.77.2:4410/r/main");
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs();
    assert!((1..=now + 120).contains(&router.lease_end().unwrap()));

    router.outside.term(&format!("join {OUTER_IP}")).wait_for("needs a password");
    let bob = router.outside.term(&format!("{command} --name bob --ready"));
    bob.wait_for_play().drop_until("ada wins");
    ada.wait_for("ada wins").send(CTRL_C).wait_for("Quitting ends the server").send(CTRL_C);
    ada.wait_for_exit();
    bob.wait_for("closed the server");
    assert_eq!(router.forwarded(), [""; 0]);
}

#[test]
#[ignore = "needs root, nftables and miniupnpd"]
fn a_guest_from_outside_plays_a_round_by_upnp() {
    a_guest_from_outside_plays_a_round(Speaks::Upnp);
}

#[test]
#[ignore = "needs root, nftables and miniupnpd"]
fn a_guest_from_outside_plays_a_round_by_nat_pmp() {
    a_guest_from_outside_plays_a_round(Speaks::NatPmp);
}

#[test]
#[ignore = "needs root, nftables and miniupnpd"]
fn a_guest_from_outside_plays_a_round_by_pcp() {
    a_guest_from_outside_plays_a_round(Speaks::Pcp);
}

#[test]
#[ignore = "needs root, nftables and miniupnpd"]
fn the_menu_opens_and_closes_the_port_and_earlier_guests_need_no_password() {
    let router = Router::new(Speaks::Upnp);
    let ada = router.home.term("host");
    ada.wait_for("1 of 8 seats");
    let bob = router.home.term("join 192.168.77.2 --name bob");
    bob.wait_for("2 of 8 seats");
    assert_eq!(router.forwarded(), [""; 0]);

    let command = outside_command(menu(&ada, "Open to other networks"));
    router.outside.term(&format!("watch {OUTER_IP}")).wait_for("needs a password");
    let cyd = router.outside.term(&format!("{command} --name cyd"));
    cyd.wait_for("3 of 8 seats");
    router.home.term("watch 192.168.77.2").wait_for("3 of 8 seats");
    // Both invites, every seat and the chat fit the smallest window.
    ada.resize(56, 24);
    cyd.send("t").send("hello\r");
    ada.wait_for_no("NEXT").wait_for(&format!("http://{OUTER_IP}:4410/r/main")).wait_for("cyd: hello");
    ada.send("i").wait_for("▀▀▀▀▀").wait_for(OUTER_IP).send("\t").wait_for("192.168.77.2").send(ESC);

    menu(ada.wait_for(" seats"), "Close to other networks").wait_for("or in a browser");
    router.wait_for_forwarded(0);
    assert_eq!(outside_command(menu(&ada, "Open to other networks")), command);
}

#[test]
#[ignore = "needs root, nftables and miniupnpd"]
fn another_outer_port_is_used_if_ours_is_taken_and_a_signal_frees_it() {
    for speaks in PROTOCOLS {
        let router = Router::new(speaks);
        let neighbour = router.home.serve("--public --port 7000");
        router.wait_for_forwarded(1);
        // The router still forwards 7000 to the first address, when the machine has another.
        router.home.shell(
            "ip address add 192.168.77.3/24 dev eth0
             ip route replace 192.168.77.1 dev eth0 src 192.168.77.3",
        );
        drop(neighbour);
        let mut ada = router.home.term("host --public --port 7000");
        let command = outside_command(&ada);
        assert!(!command.contains(":7000"), "{speaks:?}: {command}");
        router.outside.term(&format!("{command} --name bob")).wait_for("2 of 8 seats");
        signal(ada.id(), "TERM");
        ada.wait_for_exit();
        let left = router.forwarded();
        assert!(left.len() == 1 && left[0].contains("192.168.77.2"), "{speaks:?}: {left:?}");
    }
}

#[test]
#[ignore = "needs root, nftables and miniupnpd"]
fn a_lease_is_renewed_and_runs_out_after_a_kill() {
    let router = Router::with(Speaks::Pcp, OUTER_IP, "min_lifetime=4\nmax_lifetime=5");
    let server = router.home.serve("--public");
    let lease_end = || router.lease_end().ok_or("there is no lease".to_owned());
    let first = eventually(lease_end);
    eventually(|| (lease_end()? > first + 5).then_some(()).ok_or("it was not renewed".to_owned()));
    drop(server);
    router.wait_for_forwarded(0);
}

#[test]
#[ignore = "needs root, nftables and miniupnpd"]
fn serve_opens_the_port_again_after_the_routers_restart_and_closes_it_at_its_end() {
    let mut router = Router::new(Speaks::Upnp);
    let server = router.home.serve("--public --password sesame");
    router.wait_for_forwarded(1);
    router.restart();
    router.wait_for_forwarded(1);
    assert_eq!(router.outside.list(&format!("{OUTER_IP} --password sesame"))[0]["rooms"][0]["name"], "main");
    signal(server.child.id(), "TERM");
    server.finish();
    assert_eq!(router.forwarded(), [""; 0]);
}

#[test]
#[ignore = "needs root, nftables and miniupnpd"]
fn each_failure_has_its_sentence_and_the_lan_game_goes_on() {
    // miniupnpd hides an address that is not public. Other routers tell it, so the firewall writes one in.
    let claiming = |ip: &str| {
        let (router, ip) = (Router::new(Speaks::NatPmp), ip.parse::<Ipv4Addr>().unwrap().to_bits());
        router.machine.shell(&format!(
            "nft add chain inet filter output '{{ type filter hook output priority 0; }}'
             nft add rule inet filter output udp sport 5351 @th,72,8 128 @th,128,32 set {ip}"
        ));
        router
    };
    for (router, sentence) in [
        (Router::new(Speaks::Nothing), "No router answered;"),
        (Router::with(Speaks::Upnp, OUTER_IP, "deny 0-65535 0.0.0.0/0 0-65535"), "The router refused"),
        (Router::with(Speaks::Upnp, "10.0.0.1", ""), "The router has no public address"),
        (Router::with(Speaks::NatPmp, "100.64.0.1", ""), "The router has no public address"),
        (claiming("10.0.0.1"), "10.0.0.1, is private"),
        (claiming("100.64.0.1"), "100.64.0.1, is behind your provider's NAT"),
    ] {
        let ada = router.home.term("host --public --password sesame");
        ada.wait_for("VPN.");
        assert!(ada.panel().contains(sentence), "{sentence}: {}", ada.panel());
        router.home.term("join 192.168.77.2 --name bob --password sesame").wait_for("2 of 8 seats");
        assert_eq!(router.forwarded(), [""; 0]);
    }
}

#[test]
#[ignore = "needs root, nftables and miniupnpd"]
fn the_lobby_does_not_wait_for_a_silent_router_and_nor_does_quitting() {
    let router = Router::new(Speaks::Nothing);
    let mut ada = router.home.term("host --public");
    ada.wait_for("Asking the router").wait_for("1 of 8 seats").send(CTRL_C);
    assert_eq!(ada.wait_for_exit(), 0);
}

#[test]
#[ignore = "needs root, nftables and miniupnpd"]
fn the_router_hears_nothing_unasked_nor_with_the_lan_off_nor_for_loopback() {
    let router = Router::new(Speaks::NatPmp);
    router.machine.shell("nft add rule inet filter input udp dport '{ 1900, 5351 }' counter");
    let unasked = router.home.term("host --port 0");
    let on_loopback = router.home.term("host --public --bind 127.0.0.1");
    let with_lan_off = router.home.term_with("host --public --port 0", &[("LINEFEUD_NO_LAN", "1")]);
    unasked.wait_for("1 of 8 seats");
    on_loopback.wait_for("leave out --bind");
    with_lan_off.wait_for("LINEFEUD_NO_LAN");
    let is_silent = || router.machine.shell("nft list chain inet filter input").contains("packets 0 ");
    assert!(is_silent());
    menu(&unasked, "Open to other networks").wait_for("Friends elsewhere");
    assert!(!is_silent());
}
