//! Recordings that wait in memory for room on the disk, and those that could not be finished.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use recording::{Backlog, Recorder, WriteError};

use crate::live::Notices;

/// Beyond this many finished runs, the oldest is given up.
const MOST_WAITING: usize = 8;

#[derive(Default)]
pub struct Safekeeping {
    /// The present run's recording, while the disk has no room for it.
    under_way: Option<PathBuf>,
    finished: VecDeque<Backlog>,
    alarm: Option<String>,
    /// Why a recording is not whole. The program ends with it.
    fault: Option<WriteError>,
}

impl Safekeeping {
    pub fn follow(&mut self, recorder: Option<&Recorder>, notices: &mut Notices) {
        self.under_way = recorder.filter(|it| it.is_waiting_for_room()).map(|it| it.path().into());
        if let Some(cause) = recorder.and_then(Recorder::failure) {
            notices.add(stopped(cause));
        }
    }

    pub fn finish(&mut self, recorder: Recorder, notices: &mut Notices) {
        let path = recorder.path().to_owned();
        self.under_way = None;
        let outcome = recorder.finish_or_hold().and_then(|backlog| {
            match backlog {
                Some(backlog) => self.finished.push_back(backlog),
                None => tracing::info!("recorded in {}", path.display()),
            }
            let is_crowded = self.finished.len() > MOST_WAITING;
            self.finished.pop_front_if(|_| is_crowded).map_or(Ok(()), |oldest| oldest.save())
        });
        if let Err(fault) = outcome {
            notices.add(stopped(&fault));
            self.fault = Some(fault);
        }
    }

    /// Raises the alarm while anything waits, and ends it.
    pub fn report(&mut self, notices: &mut Notices) {
        while let Some(saved) = self.finished.pop_front_if(|backlog| !backlog.is_waiting()) {
            tracing::info!("recorded in {}", saved.path().display());
        }
        let alarm = self.finished.front().map(Backlog::path).or(self.under_way.as_deref()).map(alarm_for);
        if alarm != self.alarm {
            self.alarm.iter().for_each(|notice| notices.withdraw(notice));
            self.alarm = alarm;
            self.alarm.iter().for_each(|notice| notices.add(notice));
        }
    }

    /// Each recording that waits gets a last try.
    pub fn close(self) -> Result<(), WriteError> {
        let faults: Vec<_> = self.finished.iter().filter_map(|backlog| backlog.save().err()).collect();
        faults.into_iter().chain(self.fault).next().map_or(Ok(()), Err)
    }
}

fn stopped(cause: &WriteError) -> String {
    format!("Recording has stopped: {cause}")
}

fn alarm_for(recording: &Path) -> String {
    let file = std::path::absolute(recording).unwrap_or_else(|_| recording.into());
    let folder = file.parent().unwrap_or(&file).display();
    format!("The disk is full, so recordings wait in memory. Make room in {folder} before shutting Cyclorama down")
}
