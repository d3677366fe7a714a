//! The migrations of widely used public modules, built in from the project's `migrations/`.

use std::path::Path;

use include_dir::{Dir, include_dir};

use super::{Migration, read};
use crate::syntax::{self, FileId, Grammar};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/migrations");

fn read_file(file: &include_dir::File) -> Option<Vec<Migration>> {
    let tree = syntax::parse(FileId(0), file.contents_utf8()?.into(), Grammar::Hcl).ok()?;
    read(tree.root(), Path::new("")).ok()
}

pub fn catalogue() -> impl Iterator<Item = Migration> {
    FILES.files().filter_map(read_file).flatten()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_names_its_module_and_release() {
        assert!(FILES.files().count() >= 3);
        for file in FILES.files() {
            let migrations = read_file(file).unwrap_or_else(|| panic!("{:?} is invalid", file.path()));
            assert!(
                !migrations.is_empty()
                    && migrations.iter().all(|migration| migration.source.is_some() && migration.version.is_some())
            );
        }
    }
}
