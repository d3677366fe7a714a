# The benchmark's rule for ast-grep: a string that is one interpolation.
id: unwrap
language: hcl
rule:
  kind: quoted_template
  all:
    - has:
        kind: template_interpolation
        has:
          kind: expression
          pattern: $EXPRESSION
    - not:
        has:
          any:
            - kind: template_literal
            - kind: template_directive
            - kind: template_interpolation
              follows:
                kind: template_interpolation
fix: $EXPRESSION
