//! What miniupnpd cannot be made to do, from a made-up router on loopback.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::sync::mpsc::{Receiver, channel};

use super::*;

/// A router that takes only permanent leases. It also gives the requests that it has granted.
fn old_router() -> (Gateway, Receiver<String>) {
    let (listener, (grant, granted)) = (TcpListener::bind("127.0.0.1:0").unwrap(), channel());
    let fields = ["NewExternalPort", "NewLeaseDuration"].map(str::to_owned);
    let router = Gateway {
        addr: listener.local_addr().unwrap(),
        root_url: "/".to_owned(),
        control_url: "/control".to_owned(),
        control_schema_url: "/schema".to_owned(),
        control_schema: [("AddPortMapping", &fields[..]), ("DeletePortMapping", &fields[..1])]
            .map(|(action, fields)| (action.to_owned(), fields.to_vec()))
            .into(),
        service_type: "urn:schemas-upnp-org:service:WANIPConnection:1".to_owned(),
    };
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let (mut request, mut chunk) = (String::new(), [0; 4096]);
            while !request.contains("</s:Envelope>")
                && let Ok(length @ 1..) = stream.read(&mut chunk)
            {
                request += str::from_utf8(&chunk[..length]).unwrap();
            }
            let action = request.split(['#', '"']).find(|word| word.ends_with("PortMapping"));
            let answer = match action {
                None => "<GetExternalIPAddressResponse><NewExternalIPAddress>203.0.113.7\
                         </NewExternalIPAddress></GetExternalIPAddressResponse>"
                    .to_owned(),
                Some("AddPortMapping") if !request.contains("<NewLeaseDuration>0<") => {
                    "<Fault><detail><UPnPError><errorCode>725</errorCode><errorDescription>No\
                     </errorDescription></UPnPError></detail></Fault>"
                        .to_owned()
                }
                Some(action) => {
                    grant.send(action.to_owned()).unwrap();
                    format!("<{action}Response/>")
                }
            };
            write!(stream, "HTTP/1.1 200 OK\r\n\r\n<Envelope><Body>{answer}</Body></Envelope>").unwrap();
        }
    });
    (router, granted)
}

#[tokio::test]
async fn a_router_that_takes_no_lease_gets_a_permanent_mapping_which_is_removed() {
    let (router, granted) = old_router();
    let mapping = Mapping::ask(router, "192.168.1.20:4410".parse().unwrap(), 4410).await.unwrap();
    assert_eq!(mapping.port(), OpenPort { outer: "203.0.113.7:4410".parse().unwrap(), is_permanent: true });
    mapping.end().await;
    assert_eq!(granted.try_iter().collect::<Vec<_>>(), ["AddPortMapping", "DeletePortMapping"]);
}
