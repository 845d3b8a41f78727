//! A home and the outside, joined by a router that runs the real miniupnpd. Each is a network namespace, and
//! none has a link to a real interface. It needs root.

use std::fs;
use std::process::Stdio;

use tempfile::TempDir;

use super::{Background, Machine, eventually, home};

/// miniupnpd opens nothing on an address that is reserved for documentation. No packet leaves the namespaces.
pub(crate) const OUTER_IP: &str = "11.22.33.1";

/// The router drops all that comes from outside, unless miniupnpd has made a rule for it.
const FIREWALL: &str = "table inet filter {
    chain miniupnpd { }
    chain prerouting_miniupnpd { }
    chain postrouting_miniupnpd { }
    chain input { type filter hook input priority 0; }
    chain forward {
        type filter hook forward priority 0; policy drop
        ct state established,related accept; iifname lan accept; jump miniupnpd
    }
    chain prerouting { type nat hook prerouting priority -100; jump prerouting_miniupnpd; }
    chain postrouting {
        type nat hook postrouting priority 100
        jump postrouting_miniupnpd; oifname wan masquerade
    }
}";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Speaks {
    Upnp,
    NatPmp,
    Pcp,
    Nothing,
}

pub(crate) struct Router {
    daemon: Option<Background>,
    /// The host's machine, at 192.168.77.2.
    pub(crate) home: Machine,
    pub(crate) outside: Machine,
    pub(crate) machine: Machine,
    folder: TempDir,
}

impl Router {
    pub(crate) fn new(speaks: Speaks) -> Self {
        Self::with(speaks, OUTER_IP, "")
    }

    /// `settings` are further lines for `miniupnpd.conf`.
    pub(crate) fn with(speaks: Speaks, outer_ip: &str, settings: &str) -> Self {
        let (folder, [home, machine, outside]) = (home(), [(); 3].map(|()| Machine::new()));
        let outside_ip = format!("{outer_ip}0");
        machine.link("lan", "192.168.77.1", &home, "192.168.77.2");
        machine.link("wan", outer_ip, &outside, &outside_ip);
        home.shell("ip route add default via 192.168.77.1");
        machine.shell(&format!("echo 1 > /proc/sys/net/ipv4/ip_forward; echo '{FIREWALL}' | nft --file -"));
        // miniupnpd has one switch for NAT-PMP and PCP, which differ in their first byte.
        let drop =
            |rule| machine.shell(&format!("nft add rule inet filter input udp dport 5351 {rule} drop"));
        match speaks {
            Speaks::NatPmp => _ = drop("@th,64,8 2"),
            Speaks::Pcp => _ = drop("@th,64,8 0"),
            Speaks::Nothing => _ = drop(""),
            Speaks::Upnp => {}
        }
        let [upnp, nat_pmp] = if speaks == Speaks::Upnp { ["yes", "no"] } else { ["no", "yes"] };
        let all = format!(
            "ext_ifname=wan\nlistening_ip=lan\nenable_upnp={upnp}\nenable_natpmp={nat_pmp}\nsecure_mode=yes\n\
             ipv6_disable=yes\nuuid=00000000-0000-4000-8000-000000000001\nlease_file={}\n{settings}\n",
            folder.path().join("leases").display()
        );
        fs::write(folder.path().join("miniupnpd.conf"), all).unwrap();
        let mut router = Self { daemon: None, home, outside, machine, folder };
        router.restart();
        router
    }

    /// Starts the daemon anew, with every mapping forgotten.
    pub(crate) fn restart(&mut self) {
        self.daemon = None;
        fs::write(self.folder.path().join("leases"), "").unwrap();
        self.machine
            .shell("nft flush chain inet filter miniupnpd; nft flush chain inet filter prerouting_miniupnpd");
        let (own, mut command) = (home(), self.machine.command("/usr/sbin/miniupnpd"));
        command.arg("-d").arg("-f").arg(self.folder.path().join("miniupnpd.conf"));
        command.arg("-P").arg(own.path().join("pid")).stdin(Stdio::null());
        self.daemon = Some(Background::spawn(command, own));
        eventually(|| {
            let sockets = self.machine.shell("ss --udp --listening --numeric");
            (sockets.contains(":1900") || sockets.contains(":5351")).then_some(()).ok_or(sockets)
        });
    }

    /// The rules by which ports are forwarded, one a line.
    pub(crate) fn forwarded(&self) -> Vec<String> {
        let chain = self.machine.shell("nft list chain inet filter prerouting_miniupnpd");
        chain.lines().filter(|line| line.contains("dnat")).map(str::to_owned).collect()
    }

    #[track_caller]
    pub(crate) fn wait_for_forwarded(&self, count: usize) {
        eventually(|| {
            let rules = self.forwarded();
            (rules.len() == count).then_some(()).ok_or(format!("{rules:?}"))
        });
    }

    /// The second at which the newest lease ends, in Unix time.
    pub(crate) fn lease_end(&self) -> Option<u64> {
        let leases = fs::read_to_string(self.folder.path().join("leases")).ok()?;
        leases.lines().last()?.split(':').nth(4)?.parse().ok()
    }
}
