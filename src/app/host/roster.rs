//! The trainees that an instructor picks from. The list is kept between runs of the program.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, anyhow, bail, ensure};
use remote::{NoQuery, Refusal, Route, Trainee};
use schemars::JsonSchema;
use serde::Serialize;
use textfile::TextFile;

use crate::recordings;

const LARGEST_BYTES: usize = 256 * 1024;
const MOST_TRAINEES: usize = 500;
const LONGEST_FIELD: usize = 100;

/// Clones share it.
#[derive(Clone, Default)]
pub struct Roster {
    trainees: Arc<Mutex<Arc<[Trainee]>>>,
    kept_in: Option<PathBuf>,
}

#[derive(Serialize, JsonSchema)]
struct Imported {
    trainees: usize,
}

impl Roster {
    /// From this file, or else the one that was last imported in a console.
    pub fn open(file: Option<&Path>) -> Result<Self> {
        let kept_in = recordings::data_folder().ok().map(|folder| folder.join("roster.csv"));
        let read = |file: &Path| parse(&TextFile::read(file)?);
        let trainees = match (file, kept_in.as_deref().filter(|kept| kept.exists())) {
            (Some(file), _) => read(file)?,
            (None, Some(kept)) => read(kept).inspect_err(|cause| tracing::warn!("{cause}")).unwrap_or_default(),
            (None, None) => Vec::new(),
        };
        Ok(Self { trainees: Arc::new(Mutex::new(trainees.into())), kept_in })
    }

    pub fn trainees(&self) -> Arc<[Trainee]> {
        Arc::clone(&self.trainees.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn route(&self) -> Route {
        let roster = self.clone();
        let import =
            move |NoQuery {}, bytes: &[u8]| roster.import(bytes).map_err(|it| Refusal::Invalid(it.to_string()));
        Route::upload("/roster", "Replaces the roster with that of a CSV file", LARGEST_BYTES, import)
    }

    fn import(&self, bytes: &[u8]) -> Result<Imported> {
        let trainees = parse(&TextFile::from_bytes("the roster", bytes)?)?;
        let mut current = self.trainees.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(file) = &self.kept_in {
            let draft = file.with_extension("new");
            let kept = (file.parent().map_or(Ok(()), std::fs::create_dir_all))
                .and_then(|()| std::fs::write(&draft, bytes))
                .and_then(|()| std::fs::rename(&draft, file));
            kept.map_err(|cause| anyhow!("the roster cannot be kept in {}: {cause}", file.display()))?;
        }
        *current = trainees.into();
        Ok(Imported { trainees: current.len() })
    }
}

fn parse(file: &TextFile) -> Result<Vec<Trainee>> {
    // Decoding may have made each byte three.
    textfile::check_size(file.text.chars().count() as u64, LARGEST_BYTES as u64)
        .map_err(|cause| anyhow!("{}: {cause}", file.name))?;
    let heading = file.text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    let delimiter = [b'\t', b';', b','].into_iter().max_by_key(|&it| heading.matches(char::from(it)).count());
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter.unwrap_or(b',')).has_headers(false).flexible(true).trim(csv::Trim::All);
    let rows = reader.from_reader(file.text.as_bytes()).into_records().collect::<Result<Vec<_>, _>>()?;
    let mut rows = rows.iter().filter(|row| row.iter().any(|field| !field.is_empty()));
    let plain = |heading: &str| heading.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let headings: Vec<String> = rows.next().into_iter().flatten().map(plain).collect();
    let column = |names: &[&str]| names.iter().find_map(|name| headings.iter().position(|heading| heading == name));
    let (whole, last) = (column(&["name", "fullname", "trainee"]), column(&["lastname", "surname", "familyname"]));
    let (first, id) =
        (column(&["firstname", "forename", "givenname"]), column(&["id", "number", "servicenumber", "email"]));
    let (class, address) = (column(&["class", "course", "group", "unit"]), column(&["formofaddress", "address"]));
    ensure!(whole.or(last).is_some(), "{}: the first row must name the columns, and one must be `name`", file.name);

    let mut trainees: Vec<Trainee> = Vec::new();
    for row in rows {
        let fault =
            |cause: String| format!("{}, line {}: {cause}", file.name, row.position().map_or(1, |at| at.line()));
        let field = |column: Option<usize>| {
            let words: Vec<&str> = row
                .get(column?)?
                .split(|c: char| c.is_whitespace() || c.is_control())
                .filter(|it| !it.is_empty())
                .collect();
            Some(words.join(" ")).filter(|text| !text.is_empty())
        };
        let parts = || [first, last].into_iter().filter_map(field).reduce(|first, last| format!("{first} {last}"));
        let name = field(whole).or_else(parts).ok_or_else(|| anyhow!(fault("this row has no name".into())))?;
        let trainee =
            Trainee { id: field(id).unwrap_or(name.clone()), name, class: field(class), address: field(address) };
        if [Some(&trainee.id), Some(&trainee.name), trainee.class.as_ref()]
            .iter()
            .flatten()
            .any(|it| it.chars().count() > LONGEST_FIELD)
        {
            bail!(fault(format!("a field may have up to {LONGEST_FIELD} characters")));
        } else if let Some(Err(cause)) = trainee.address.as_deref().map(form_of_address) {
            bail!(fault(format!("{cause}; if that column holds postal addresses, give it another heading")));
        } else if row.iter().skip(headings.len()).any(|field| !field.is_empty()) {
            bail!(fault("this row has more fields than there are columns; put a name with a comma in quotes".into()));
        } else if trainees.iter().any(|earlier| earlier.id == trainee.id) {
            bail!(fault(format!("{:?} is listed twice; give each trainee an `id` of their own", trainee.id)));
        } else if trainees.len() == MOST_TRAINEES {
            bail!(fault(format!("a roster may have up to {MOST_TRAINEES} trainees")));
        }
        trainees.push(trainee);
    }
    ensure!(!trainees.is_empty(), "{}: it lists nobody", file.name);
    Ok(trainees)
}

/// A column of postal addresses must not be read out by the characters.
pub fn form_of_address(text: &str) -> Result<String, String> {
    let is_spoken = |c: char| c.is_alphabetic() || " '’-.".contains(c);
    if (1..=3).contains(&text.split_whitespace().count()) && text.len() <= 30 && text.chars().all(is_spoken) {
        return Ok(text.into());
    }
    Err(format!("{text:?} is not a form of address, such as \"sir\" or \"ma'am\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<String>, String> {
        let line =
            |it: Trainee| [it.id, it.name, it.class.unwrap_or_default(), it.address.unwrap_or_default()].join("|");
        parse(&TextFile::new("r.csv", text)).map(|all| all.into_iter().map(line).collect()).map_err(|it| it.to_string())
    }

    #[test]
    fn rosters_are_read_as_spreadsheets_save_them() {
        assert_eq!(read("Name\nTrainee One\n\n").unwrap(), ["Trainee One|Trainee One||"]);
        assert_eq!(read("id,name,address\n7,\"Two, Trainee\",ma'am\n,,\n").unwrap(), ["7|Two, Trainee||ma'am"]);
        assert_eq!(
            read("First name;Surname;Course;Shoe\nÉlève;Trois;B 2;44").unwrap(),
            ["Élève Trois|Élève Trois|B 2|"]
        );
        assert_eq!(read("name\tclass\n=1+1\t<b>").unwrap(), ["=1+1|=1+1|<b>|"]);
    }

    #[test]
    fn a_fault_names_its_line_and_cause() {
        for (text, expected) in [
            ("", "must name the columns"),
            ("One\nTwo", "must name the columns"),
            ("name\n", "lists nobody"),
            ("name\nOne\nOne", "r.csv, line 3"),
            ("id,name\n1,", "has no name"),
            ("name\nOne, Trainee", "in quotes"),
            ("name,address\nOne,12 High Street", "not a form of address"),
        ] {
            assert!(read(text).unwrap_err().contains(expected), "{text:?}: {:?}", read(text));
        }
    }
}
