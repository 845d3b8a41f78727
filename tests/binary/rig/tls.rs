//! A loopback proxy that adds TLS to a server, with a certificate of its own making.

use std::net::SocketAddr;
use std::sync::Arc;

use rcgen::{CertificateParams, DnType, KeyPair};
use tempfile::NamedTempFile;
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Runtime;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::PrivateKeyDer;

pub(crate) struct TlsFront {
    pub(crate) address: SocketAddr,
    certificate: NamedTempFile,
    _runtime: Runtime,
}

impl TlsFront {
    /// Its certificate is for `name`, and good until `year`.
    pub(crate) fn to(target: &str, name: &str, year: i32) -> Self {
        let (key, mut wishes) =
            (KeyPair::generate().unwrap(), CertificateParams::new([name.to_owned()]).unwrap());
        wishes.not_after = rcgen::date_time_ymd(year, 1, 1);
        wishes.distinguished_name.push(DnType::CommonName, format!("{name} {year}"));
        let signed = wishes.self_signed(&key).unwrap();
        let certificate = NamedTempFile::new().unwrap();
        std::fs::write(&certificate, signed.pem()).unwrap();
        #[allow(deprecated, reason = "the client uses ring too")]
        let config = ServerConfig::builder_with_provider(Arc::new(ring::default_provider()))
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(vec![signed.der().clone()], PrivateKeyDer::Pkcs8(key.serialize_der().into()));
        let acceptor = TlsAcceptor::from(Arc::new(config.unwrap()));

        let runtime =
            tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let (address, target): (_, SocketAddr) = (listener.local_addr().unwrap(), target.parse().unwrap());
        runtime.spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                let handshake = acceptor.accept(client);
                tokio::spawn(async move {
                    let (mut client, mut server) = (handshake.await?, TcpStream::connect(target).await?);
                    tokio::io::copy_bidirectional(&mut client, &mut server).await
                });
            }
        });
        Self { address, certificate, _runtime: runtime }
    }

    /// The variable that makes a client trust it.
    pub(crate) fn trust(&self) -> (&str, &str) {
        ("SSL_CERT_FILE", self.certificate.path().to_str().unwrap())
    }
}
