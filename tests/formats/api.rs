//! The API's JSON. Each line of `api.txt` is a path, and then the answer of a server whose home holds the pinned
//! databases. A later release may add keys to an answer.

use std::fs;

use linefeud_server::private::ServerOptionsExt;
use linefeud_server::{Server, ServerOptions};
use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

/// The stored tournament of the room `den` has this password, and the others have none.
const PASSWORD_OF_DEN: &str = "Linefeud-Room-Password: s%C3%A9same\r\n";

async fn get(server: &Server, path: &str) -> Value {
    let (mut stream, mut reply) = (server.connect(), String::new());
    let password = if path.starts_with("/api/rooms/den/") { PASSWORD_OF_DEN } else { "" };
    stream.write_all(format!("GET {path} HTTP/1.0\r\n{password}\r\n").as_bytes()).await.unwrap();
    stream.read_to_string(&mut reply).await.unwrap();
    serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).expect(&reply)
}

/// Whether `answer` is `pinned`, but for any keys that it has gained.
fn keeps(answer: &Value, pinned: &Value) -> bool {
    match (answer, pinned) {
        (Value::Object(answer), Value::Object(pinned)) => {
            pinned.iter().all(|(key, old)| answer.get(key).is_some_and(|new| keeps(new, old)))
        }
        (Value::Array(answer), Value::Array(pinned)) => {
            answer.len() == pinned.len() && answer.iter().zip(pinned).all(|(new, old)| keeps(new, old))
        }
        _ => answer == pinned,
    }
}

#[tokio::test]
async fn the_api_tells_of_the_pinned_databases_as_it_did() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("rooms")).unwrap();
    fs::write(home.path().join("rooms/serve-4410.sqlite"), include_bytes!("rooms-2.sqlite")).unwrap();
    fs::write(home.path().join("standings.sqlite"), include_bytes!("standings-2.sqlite")).unwrap();
    let mut options = ServerOptions::default();
    options.home = Some(home.path().to_owned());
    options.set_port(4410);
    options.set_public_url("https://games.example/linefeud".parse().ok());
    let server = Server::new(options).unwrap();
    for line in include_str!("api.txt").lines() {
        let (path, pinned) = line.split_once(' ').unwrap();
        let answer = get(&server, path).await;
        assert!(keeps(&answer, &pinned.parse().unwrap()), "{path} now answers {answer}");
    }
}
