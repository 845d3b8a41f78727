//! A LAN of network namespaces, with no link to any real interface. It needs root.

use std::io::Read;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

use super::{BINARY, Background, Term, environment, eventually, home};

/// Requests to a router obey the variables that name a proxy, which no namespace can reach.
const NO_PROXY: [(&str, &str); 1] = [("no_proxy", "*")];

/// A namespace, which lasts until the process that holds it sees its input close.
pub(crate) struct Machine(Child);

/// A bridge, in a namespace of its own.
pub(crate) struct Network(Machine);

impl Network {
    pub(crate) fn new() -> Self {
        let switch = Machine::new();
        switch.shell("ip link add name lan type bridge mcast_snooping 0; ip link set dev lan up");
        Self(switch)
    }

    /// Adds a machine at 192.168.77.`number` and fd77::`number`.
    pub(crate) fn machine(&self, number: u8) -> Machine {
        let machine = Machine::new();
        self.plug(&machine, number);
        machine
    }

    pub(crate) fn plug(&self, machine: &Machine, number: u8) {
        self.0.shell(&format!(
            "ip link add name port{number} type veth peer name eth0 netns {}
             ip link set dev port{number} master lan up",
            machine.0.id()
        ));
        machine.shell(&format!(
            "ip address add 192.168.77.{number}/24 dev eth0; ip address add fd77::{number}/64 dev eth0
             ip link set dev eth0 up"
        ));
        machine.wait_until_up("eth0");
    }
}

impl Machine {
    /// A new machine has only loopback.
    pub(crate) fn new() -> Self {
        let mut unshare = Command::new("unshare");
        unshare.args(["--net", "sh", "-c", "echo; exec cat"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut machine = Self(unshare.spawn().unwrap());
        // Until it speaks, it may still be in the real namespace.
        machine.0.stdout.as_mut().unwrap().read_exact(&mut [0]).expect("namespaces need root");
        machine.shell("echo 0 > /proc/sys/net/ipv6/conf/default/accept_dad; ip link set dev lo up");
        machine
    }

    fn entrance(&self) -> String {
        format!("--net=/proc/{}/ns/net", self.0.id())
    }

    /// Joins this machine's new interface `name` to the `eth0` of another.
    pub(super) fn link(&self, name: &str, own_ip: &str, other: &Self, other_ip: &str) {
        self.shell(&format!("ip link add name {name} type veth peer name eth0 netns {}", other.0.id()));
        let ends = [(self, name, own_ip), (other, "eth0", other_ip)];
        for (machine, name, ip) in ends {
            machine.shell(&format!("ip address add {ip}/24 dev {name}; ip link set dev {name} up"));
        }
        for (machine, name, _) in ends {
            machine.wait_until_up(name);
        }
    }

    fn wait_until_up(&self, interface: &str) {
        eventually(|| {
            let link = self.shell(&format!("ip link show dev {interface}"));
            link.contains("state UP").then_some(()).ok_or(link)
        });
    }

    pub(super) fn command(&self, program: &str) -> Command {
        let mut command = Command::new("nsenter");
        command.args([&self.entrance(), program]);
        command
    }

    #[track_caller]
    pub(crate) fn shell(&self, script: &str) -> String {
        let output = Command::new("nsenter").args([&self.entrance(), "sh", "-ec", script]).output().unwrap();
        assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub(crate) fn start_with(&self, arguments: &str, variables: &[(&str, &str)]) -> Background {
        let (home, mut command) = (home(), Command::new("nsenter"));
        command.args([&self.entrance(), BINARY]).args(arguments.split_whitespace()).stdin(Stdio::null());
        command.envs(environment(home.path())).env_remove("LINEFEUD_NO_LAN").envs(variables.iter().copied());
        command.envs(NO_PROXY);
        Background::spawn(command, home)
    }

    pub(crate) fn serve(&self, flags: &str) -> Background {
        let mut server = self.start_with(&format!("serve {flags}"), &[]);
        server.address();
        server
    }

    /// The servers that `list` prints.
    pub(crate) fn list(&self, arguments: &str) -> Vec<Value> {
        let output = self.start_with(&format!("list --json {arguments}"), &[]).finish();
        serde_json::from_str::<Value>(&output).unwrap()["servers"].as_array().unwrap().clone()
    }

    pub(crate) fn term(&self, arguments: &str) -> Term {
        self.term_with(arguments, &[])
    }

    pub(crate) fn term_with(&self, arguments: &str, variables: &[(&str, &str)]) -> Term {
        let home = home();
        let mut command = Term::command(home.path(), "nsenter", "");
        command.args([&self.entrance(), BINARY].into_iter().chain(arguments.split_whitespace()));
        command.env_remove("LINEFEUD_NO_LAN");
        NO_PROXY.iter().chain(variables).for_each(|(name, value)| command.env(name, value));
        Term::spawn(command).keeping(home)
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        // Waiting closes its input.
        self.0.wait().ok();
    }
}
