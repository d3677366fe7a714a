//! The migrations of widely used public modules and providers, built in from the project's `migrations/`.

use std::path::Path;

use include_dir::{Dir, include_dir};

use super::{MigrationFile, read};
use crate::syntax::{self, FileId, Grammar};
use crate::workspace::Source;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/migrations");

/// Each file names its `source` within this many lines.
const HEAD: usize = 8;

fn read_file(file: &include_dir::File) -> Option<MigrationFile> {
    let tree = syntax::parse(FileId(0), file.contents_utf8()?.into(), Grammar::Hcl).ok()?;
    read(tree.root(), Path::new("")).ok()
}

/// The files about one module or provider. The others are not parsed.
pub fn catalogue(published: &Source) -> impl Iterator<Item = MigrationFile> {
    let name = if published.is_provider { &published.repository } else { published.short_name() };
    let names_it = move |line: &str| line.starts_with("source") && line.contains(name);
    let files = FILES
        .files()
        .filter(move |file| file.contents_utf8().is_some_and(|text| text.lines().take(HEAD).any(names_it)));
    files.filter_map(read_file).filter(|file| file.is_about(published))
}

#[cfg(test)]
mod against_schemas;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_is_found_by_its_source_and_names_its_release() {
        assert!(FILES.files().count() >= 3);
        for file in FILES.files() {
            let tree = syntax::parse(FileId(0), file.contents_utf8().unwrap().into(), Grammar::Hcl).unwrap();
            let read = read(tree.root(), Path::new("")).unwrap_or_else(|error| panic!("{:?}: {error}", file.path()));
            assert!(
                read.version.is_some()
                    && !read.sources.is_empty()
                    && (!read.instructions.is_empty() || read.sources[0].is_provider),
                "{:?}",
                file.path()
            );
            assert!(read.sources.iter().all(|source| catalogue(source).any(|found| found.version == read.version)));
        }
    }
}
