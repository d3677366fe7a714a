# shellcheck shell=bash
# What the scripts share: where the real tools live, and how they are installed from conda-forge.

tools=${TEST_TOOLS:-$HOME/.cache/tfmigrate-tools}
export CHECKPOINT_DISABLE=1

# install_packages NAME PACKAGE...
install_packages() {
  local prefix=$tools/env/$1
  shift
  [[ -f $prefix/.installed ]] && return
  rm -rf "$prefix"
  micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$@" >/dev/null
  touch "$prefix/.installed"
}

# install_providers NAME PROVIDER=VERSION...
# Puts the plugins in $tools/NAME, with a terraformrc that uses them without `terraform init`.
install_providers() {
  local name=$1 provider
  shift
  install_packages "$name" "${@/#/terraform-provider-}"
  mkdir -p "$tools/$name"
  {
    printf 'provider_installation {\n  dev_overrides {\n'
    for provider in "${@%=*}"; do
      find "$tools/env/$name" -type f -name "terraform-provider-${provider}_v*" -exec ln -sf {} "$tools/$name/" \;
      printf '    "hashicorp/%s" = "%s"\n' "$provider" "$tools/$name"
    done
    printf '  }\n}\n'
  } >"$tools/$name/terraformrc"
}
