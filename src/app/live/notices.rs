/// Beyond this many, the oldest is dropped from the console, an incident first. It stays in the log.
const MOST_NOTICES: usize = 12;

/// What the instructor should know, such as that a device is missing. Each is logged once, however often it is added.
#[derive(Default)]
pub struct Notices {
    all: Vec<String>,
    /// Those among them that tell of something that is over.
    incidents: Vec<String>,
}

impl Notices {
    /// It stands until it is withdrawn.
    pub fn add(&mut self, notice: impl Into<String>) {
        let notice = notice.into();
        if !self.all.contains(&notice) {
            tracing::warn!("{notice}");
            if self.all.len() == MOST_NOTICES {
                let oldest = self.incidents.first().unwrap_or(&self.all[0]).clone();
                self.withdraw(&oldest);
            }
            self.all.push(notice);
        }
    }

    /// It stands until the room is set up for something else.
    pub fn add_incident(&mut self, notice: impl Into<String>) {
        let notice = notice.into();
        if !self.all.contains(&notice) {
            self.add(&notice);
            self.incidents.push(notice);
        }
    }

    /// For a fault that has mended. Should it come back, it is logged again.
    pub fn withdraw(&mut self, notice: &str) {
        self.all.retain(|given| given != notice);
        self.incidents.retain(|given| given != notice);
    }

    pub fn forget_incidents(&mut self) {
        std::mem::take(&mut self.incidents).iter().for_each(|notice| self.withdraw(notice));
    }

    pub fn all(&self) -> &Vec<String> {
        &self.all
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn incidents_neither_pile_up_nor_push_a_standing_fault_out() {
        let mut notices = Notices::default();
        notices.add("no sound");
        (0..100).for_each(|number| notices.add_incident(number.to_string()));
        assert_eq!((notices.all().len(), &*notices.all()[0], &*notices.all()[11]), (MOST_NOTICES, "no sound", "99"));
        notices.forget_incidents();
        assert_eq!(*notices.all(), ["no sound"]);
    }
}
