/// Beyond this many, the oldest is dropped from the console. It stays in the log.
const MOST_NOTICES: usize = 12;

/// What the instructor should know, such as that a device is missing. Each is logged once, however often it is added.
#[derive(Default)]
pub struct Notices(Vec<String>);

impl Notices {
    pub fn add(&mut self, notice: impl Into<String>) {
        let notice = notice.into();
        if !self.0.contains(&notice) {
            tracing::warn!("{notice}");
            self.0.drain(..(self.0.len() + 1).saturating_sub(MOST_NOTICES));
            self.0.push(notice);
        }
    }

    /// For a fault that has mended. Should it come back, it is logged again.
    pub fn withdraw(&mut self, notice: &str) {
        self.0.retain(|given| given != notice);
    }

    pub fn all(&self) -> &Vec<String> {
        &self.0
    }
}
