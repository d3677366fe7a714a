//! Makes a digest from the output of `terraform providers schema -json`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::Subject;

/// A schema file that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("cannot use {} as a schema: {cause}; write it with `terraform providers schema -json`", path.display())]
pub struct ImportError {
    path: PathBuf,
    cause: std::io::Error,
}

#[derive(Deserialize)]
struct Document {
    provider_schemas: BTreeMap<String, Provider>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Provider {
    provider: Nested,
    resource_schemas: BTreeMap<String, Nested>,
    data_source_schemas: BTreeMap<String, Nested>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Nested {
    nesting_mode: String,
    min_items: usize,
    max_items: usize,
    block: Block,
    attributes: BTreeMap<String, Attribute>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Block {
    attributes: BTreeMap<String, Attribute>,
    block_types: BTreeMap<String, Nested>,
    deprecated: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Attribute {
    r#type: Value,
    nested_type: Option<Nested>,
    required: bool,
    optional: bool,
    sensitive: bool,
    deprecated: bool,
}

pub fn digest_of(files: &[PathBuf]) -> Result<String, ImportError> {
    let mut writer = Writer::default();
    for path in files {
        writer.lines_of(path)?.into_iter().for_each(|(key, fields)| drop(writer.lines.insert(key, fields)));
    }
    Ok(writer.finish())
}

/// The digest of several releases, from files named as `aws-5.100.0.json` is, the oldest first.
///
/// The record `v:aws` has a field for each release. A subject of one is a line such as
/// `aws-5.100.0 r:aws_vpc`, without the space, whose one field `_` is a record that releases share.
pub fn digest_of_releases(files: &[PathBuf]) -> Result<String, ImportError> {
    let mut writer = Writer::default();
    for path in files {
        let release = path.file_stem().unwrap_or_default().to_string_lossy();
        let (name, version) = release.rsplit_once('-').unwrap_or((&release, ""));
        *writer.lines.entry(format!("v:{name}")).or_default() += &format!(" {version}=?");
        for (key, fields) in writer.lines_of(path)? {
            let shared = writer.key_of(fields);
            writer.lines.insert(format!("{release}{key}"), format!(" _={shared}"));
        }
    }
    Ok(writer.finish())
}

fn read(path: &Path) -> std::io::Result<Document> {
    let text = std::fs::read_to_string(path)?;
    Ok(serde_json::from_str(text.trim_start_matches(crate::syntax::literal::BOM))?)
}

#[derive(Default)]
struct Writer {
    lines: BTreeMap<String, String>,
    /// The key of each nested record, by its fields: providers repeat them a great deal.
    nested: BTreeMap<String, String>,
}

impl Writer {
    /// The key and the fields of each subject in a file.
    fn lines_of(&mut self, path: &Path) -> Result<Vec<(String, String)>, ImportError> {
        let document = read(path).map_err(|cause| ImportError { path: path.to_owned(), cause })?;
        let mut lines = Vec::new();
        let mut add = |subject: Subject, name: &str, schema: &Nested| {
            lines.push((format!("{}{name}", subject.prefix()), self.fields(schema)));
        };
        for (address, provider) in &document.provider_schemas {
            add(Subject::Provider, address.rsplit('/').next().unwrap_or(address), &provider.provider);
            provider.resource_schemas.iter().for_each(|(name, schema)| add(Subject::Resource, name, schema));
            provider.data_source_schemas.iter().for_each(|(name, schema)| add(Subject::Data, name, schema));
        }
        Ok(lines)
    }

    fn finish(self) -> String {
        self.lines.iter().flat_map(|(key, fields)| [key, fields, "\n"]).collect()
    }

    fn fields(&mut self, schema: &Nested) -> String {
        let flag = |holds: bool, flag: &'static str| if holds { flag } else { "" };
        let mut fields = String::new();
        for (name, attribute) in schema.block.attributes.iter().chain(&schema.attributes) {
            let flags = [
                flag(attribute.sensitive, "!"),
                flag(!attribute.required && !attribute.optional, "~"),
                flag(attribute.required, "^"),
                flag(attribute.deprecated, "-"),
            ];
            let code = match &attribute.nested_type {
                Some(nested) => self.nested_code(nested),
                None => self.type_code(&attribute.r#type),
            };
            fields += &format!(" {name}={}{code}", flags.concat());
        }
        for (name, nested) in &schema.block.block_types {
            let flags = [
                flag(nested.min_items > 0, "^"),
                flag(nested.max_items == 1 || nested.nesting_mode == "single", "<"),
                flag(nested.block.deprecated, "-"),
            ];
            fields += &format!(" {name}=*{}{}", flags.concat(), self.nested_code(nested));
        }
        fields
    }

    fn nested_code(&mut self, nested: &Nested) -> String {
        let fields = self.fields(nested);
        format!("{}{}", collection_code(&nested.nesting_mode), self.key_of(fields))
    }

    fn type_code(&mut self, ty: &Value) -> String {
        match (ty.as_str().or(ty[0].as_str()).unwrap_or_default(), &ty[1]) {
            (primitive @ ("string" | "number" | "bool"), _) => primitive[..1].to_owned(),
            (collection @ ("list" | "set" | "map"), element) => {
                collection_code(collection).to_owned() + &self.type_code(element)
            }
            ("object", Value::Object(fields)) => {
                let fields = fields.iter().map(|(name, ty)| format!(" {name}={}", self.type_code(ty))).collect();
                self.key_of(fields)
            }
            _ => "?".to_owned(),
        }
    }

    fn key_of(&mut self, fields: String) -> String {
        let next = format!("#{}", self.nested.len());
        let key = self.nested.entry(fields.clone()).or_insert(next).clone();
        self.lines.insert(key.clone(), fields);
        key
    }
}

fn collection_code(name: &str) -> &'static str {
    match name {
        "list" => "L",
        "set" => "S",
        "map" => "M",
        _ => "",
    }
}
