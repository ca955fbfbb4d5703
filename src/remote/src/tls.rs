//! TLS, without which a browser on another device withholds its microphone.

use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;

use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::{ServerConfig, crypto};

use crate::Tls;
use crate::pairing::hosts_of;
use crate::tokens::write_secret;

pub fn acceptor(tls: &Tls, folder: Option<&Path>, address: SocketAddr) -> Result<TlsAcceptor, String> {
    let (certificate, key) = match tls {
        Tls::Given { certificate, key } => (certificate.clone(), key.clone()),
        Tls::SelfSigned => {
            let folder = folder.ok_or("there is no folder to keep a certificate in")?;
            let files = (folder.join("certificate.pem"), folder.join("key.pem"));
            if !files.0.exists() || !files.1.exists() {
                sign_own(&files.0, &files.1, address).map_err(|cause| format!("{}: {cause}", folder.display()))?;
            }
            files
        }
    };
    let chain: Vec<_> = (CertificateDer::pem_file_iter(&certificate).and_then(Iterator::collect))
        .map_err(|cause| format!("{}: {cause}", certificate.display()))?;
    if chain.is_empty() {
        return Err(format!("{} holds no certificate in PEM form", certificate.display()));
    }
    let secret = PrivateKeyDer::from_pem_file(&key)
        .map_err(|cause| format!("{} holds no private key in PEM form: {cause}", key.display()))?;
    let config = ServerConfig::builder_with_provider(Arc::new(crypto::aws_lc_rs::default_provider()))
        .with_safe_default_protocol_versions()
        .and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, secret))
        .map_err(|cause| format!("{} and {} do not go together: {cause}", certificate.display(), key.display()))?;
    Ok(Arc::new(config).into())
}

fn sign_own(certificate: &Path, key: &Path, address: SocketAddr) -> Result<(), Box<dyn std::error::Error>> {
    let hosts = hosts_of(address).into_iter().map(|host| host.to_string());
    let names: Vec<String> = hosts.chain(["localhost".into(), "127.0.0.1".into()]).collect();
    let (mut parameters, secret) = (rcgen::CertificateParams::new(names)?, rcgen::KeyPair::generate()?);
    parameters.distinguished_name.push(rcgen::DnType::CommonName, "Cyclorama");
    write_secret(key, secret.serialize_pem().as_bytes())?;
    Ok(std::fs::write(certificate, parameters.self_signed(&secret)?.pem())?)
}
