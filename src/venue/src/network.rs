use serde::Deserialize;

/// Who may reach the room, and how. The values are as written: whoever opens the sockets checks them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Network {
    pub osc_senders: Vec<String>,
    pub osc_targets: Vec<String>,
    pub origins: Vec<String>,
    pub tls: Option<bool>,
    /// Relative to the venue, as is the key.
    pub certificate: Option<String>,
    pub key: Option<String>,
}
