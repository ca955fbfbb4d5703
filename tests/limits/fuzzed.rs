use super::targets;
use crate::support::repository;

#[test]
fn no_parser_panics_on_the_fuzzer_s_seeds_or_on_what_it_has_found() {
    let scratch = tempfile::tempdir().unwrap();
    let mut cases = 0;
    for (name, target) in targets::ALL {
        for case in std::fs::read_dir(repository("fuzz/cases").join(name)).into_iter().flatten() {
            let path = case.unwrap().path();
            let bytes = std::fs::read(&path).unwrap();
            assert!(std::panic::catch_unwind(|| target(&bytes, scratch.path())).is_ok(), "{}", path.display());
            cases += 1;
        }
    }
    assert!(cases > 20);
}
