//! TLS for `wss://`, trusting the system's roots.

use std::io;
use std::sync::{Arc, LazyLock};

use linefeud_protocol::Sentence;
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::ServerName;
use tokio_rustls::rustls::{CertificateError, ClientConfig, Error, RootCertStore};

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TlsError {
    #[error("this machine has no root certificates; install them, or name a file of them in SSL_CERT_FILE")]
    NoRoots,
    #[error(
        "its certificate is not signed by anyone whom this machine trusts; ask the host for one that is, \
         or name their authority's file in SSL_CERT_FILE"
    )]
    Untrusted,
    #[error("its certificate is for another name; type the name that the host gave you")]
    WrongName,
    #[error("its certificate has expired or is not valid yet; check this machine's clock, or tell the host")]
    OutOfDate,
    #[error("its certificate was refused ({0}); tell the host")]
    Invalid(Sentence),
    #[error(
        "no secure connection came about ({0}); check the port, or try ws:// or http:// if the server has no TLS"
    )]
    Handshake(Sentence),
}

/// The connector is `None` if this machine has no root certificates.
static CONNECTOR: LazyLock<Option<TlsConnector>> = LazyLock::new(|| {
    let mut roots = RootCertStore::empty();
    let (added, _) = roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds with a C compiler alone")]
    let config = ClientConfig::builder_with_provider(Arc::new(ring::default_provider()))
        .with_safe_default_protocol_versions()
        .expect("ring supports the default versions")
        .with_root_certificates(roots)
        .with_no_client_auth();
    (added > 0).then(|| Arc::new(config).into())
});

pub(super) async fn secure(stream: TcpStream, host: &str) -> Result<TlsStream<TcpStream>, TlsError> {
    let name = ServerName::try_from(host.to_owned()).map_err(|_| TlsError::WrongName)?;
    // The connector's first use blocks, as it reads files or a keychain.
    let connector = tokio::task::spawn_blocking(|| CONNECTOR.clone()).await.ok().flatten();
    connector.ok_or(TlsError::NoRoots)?.connect(name, stream).await.map_err(|error| cause(&error))
}

fn cause(error: &io::Error) -> TlsError {
    use CertificateError::*;
    match error.get_ref().and_then(|inner| inner.downcast_ref()) {
        Some(Error::InvalidCertificate(fault)) => match fault {
            UnknownIssuer | BadSignature => TlsError::Untrusted,
            NotValidForName | NotValidForNameContext { .. } => TlsError::WrongName,
            Expired | ExpiredContext { .. } | NotValidYet | NotValidYetContext { .. } => TlsError::OutOfDate,
            _ => TlsError::Invalid(Sentence::new(&fault.to_string())),
        },
        _ => TlsError::Handshake(Sentence::new(&error.to_string())),
    }
}
