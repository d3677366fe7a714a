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
    block: Block,
    attributes: BTreeMap<String, Attribute>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Block {
    attributes: BTreeMap<String, Attribute>,
    block_types: BTreeMap<String, Nested>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Attribute {
    r#type: Value,
    nested_type: Option<Nested>,
    required: bool,
    optional: bool,
    sensitive: bool,
}

pub fn digest_of(files: &[PathBuf]) -> Result<String, ImportError> {
    let mut writer = Writer::default();
    for path in files {
        let document = read(path).map_err(|cause| ImportError { path: path.clone(), cause })?;
        for (address, provider) in &document.provider_schemas {
            writer.add(Subject::Provider, address.rsplit('/').next().unwrap_or(address), &provider.provider);
            provider.resource_schemas.iter().for_each(|(name, schema)| writer.add(Subject::Resource, name, schema));
            provider.data_source_schemas.iter().for_each(|(name, schema)| writer.add(Subject::Data, name, schema));
        }
    }
    Ok(writer.lines.iter().flat_map(|(key, fields)| [key, fields, "\n"]).collect())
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
    fn add(&mut self, subject: Subject, name: &str, schema: &Nested) {
        let fields = self.fields(schema);
        self.lines.insert(format!("{}{name}", subject.prefix()), fields);
    }

    fn fields(&mut self, schema: &Nested) -> String {
        let mut fields = String::new();
        for (name, attribute) in schema.block.attributes.iter().chain(&schema.attributes) {
            let sensitive = if attribute.sensitive { "!" } else { "" };
            let fixed = if attribute.required || attribute.optional { "" } else { "~" };
            let code = match &attribute.nested_type {
                Some(nested) => self.nested_code(nested),
                None => self.type_code(&attribute.r#type),
            };
            fields += &format!(" {name}={sensitive}{fixed}{code}");
        }
        for (name, block) in &schema.block.block_types {
            fields += &format!(" {name}=*{}", self.nested_code(block));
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
