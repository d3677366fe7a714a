//! The types that names and descriptions suggest.

use heck::ToSnakeCase;

use crate::analysis::Ty;
use crate::syntax::Node;

/// What a variable's name and description suggest.
pub fn from_words(variable: Node) -> Option<Ty> {
    let name = variable.label(0)?.name();
    let description = variable.value_of("description").map_or(String::new(), |text| text.name().to_lowercase());
    from_description(&description).or_else(|| from_name(name))
}

fn from_description(description: &str) -> Option<Ty> {
    let opening =
        ["the ", "a ", "an "].iter().fold(description.trim(), |text, article| text.trim_start_matches(article));
    let opens = |phrases: &[&str]| phrases.iter().any(|phrase| opening.starts_with(phrase));
    let has = |phrases: &[&str]| phrases.iter().any(|phrase| description.contains(phrase));
    match () {
        () if opens(&["list of", "array of"]) => Some(Ty::list(Ty::String)),
        () if opens(&["map of", "mapping of"]) => Some(Ty::map(Ty::String)),
        () if opens(&["whether", "if true", "set to true", "true to", "should "]) => Some(Ty::Bool),
        () if opens(&["number of", "how many", "port for", "port to", "port on", "port number"]) => Some(Ty::Number),
        () if has(&["in gib", "in gb", "in mib", "in mb", "in seconds", "in minutes", "in days"]) => Some(Ty::Number),
        () if has(&["instance size", "instance type"]) || opens(&["name of"]) => Some(Ty::String),
        () => None,
    }
}

pub fn from_name(name: &str) -> Option<Ty> {
    let name = name.to_snake_case();
    let words: Vec<&str> = name.split('_').collect();
    match words[..] {
        ["enable" | "disable" | "is" | "has" | "use" | "create" | "allow", _, ..]
        | [.., "enabled" | "disabled" | "encrypted"] => Some(Ty::Bool),
        ["num" | "number" | "min" | "max", _, ..]
        | [.., "disk" | "volume" | "min" | "max" | "pool" | "cluster" | "batch", "size"] => Some(Ty::Number),
        [
            ..,
            "num" | "count" | "port" | "replicas" | "retries" | "ttl" | "days" | "hours" | "minutes" | "seconds" | "gb"
            | "mb" | "iops" | "capacity" | "timeout" | "interval" | "threshold" | "weight" | "priority" | "limit"
            | "instances" | "nodes" | "workers" | "cpu" | "cpus" | "memory",
        ] => Some(Ty::Number),
        [.., "tags" | "labels" | "annotations"] => Some(Ty::map(Ty::String)),
        [.., "ids" | "arns" | "names" | "cidrs" | "subnets" | "zones" | "azs" | "ips" | "list"]
        | [.., "security", "groups"]
        | [.., "cidr", "blocks"] => Some(Ty::list(Ty::String)),
        _ => None,
    }
}
