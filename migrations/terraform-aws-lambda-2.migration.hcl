source  = "terraform-aws-modules/lambda/aws"
version = "2.0.0"

module "." {
  output "this_lambda_event_source_mapping_function_arn" { to = "lambda_event_source_mapping_function_arn" }
  output "this_lambda_event_source_mapping_state" { to = "lambda_event_source_mapping_state" }

  output "this_lambda_event_source_mapping_state_transition_reason" {
    to = "lambda_event_source_mapping_state_transition_reason"
  }

  output "this_lambda_event_source_mapping_uuid" { to = "lambda_event_source_mapping_uuid" }
  output "this_lambda_function_arn" { to = "lambda_function_arn" }
  output "this_lambda_function_invoke_arn" { to = "lambda_function_invoke_arn" }
  output "this_lambda_function_kms_key_arn" { to = "lambda_function_kms_key_arn" }
  output "this_lambda_function_last_modified" { to = "lambda_function_last_modified" }
  output "this_lambda_function_name" { to = "lambda_function_name" }
  output "this_lambda_function_qualified_arn" { to = "lambda_function_qualified_arn" }
  output "this_lambda_function_source_code_hash" { to = "lambda_function_source_code_hash" }
  output "this_lambda_function_source_code_size" { to = "lambda_function_source_code_size" }
  output "this_lambda_function_version" { to = "lambda_function_version" }
  output "this_lambda_layer_created_date" { to = "lambda_layer_created_date" }
  output "this_lambda_layer_layer_arn" { to = "lambda_layer_layer_arn" }
  output "this_lambda_layer_source_code_size" { to = "lambda_layer_source_code_size" }
  output "this_lambda_layer_version" { to = "lambda_layer_version" }
  output "this_lambda_layer_arn" { to = "lambda_layer_arn" }

  report "alias_description" "alias_function_name" "alias_function_version" "alias_name" {
    message = "version 2 has no such variable"
  }

  report "alias_routing_additional_version_weights" "create_alias" { message = "version 2 has no such variable" }

  output "this_lambda_alias_arn" "this_lambda_alias_invoke_arn" { report = "version 2 has no such output" }
}

module "modules/alias" {
  output "this_lambda_alias_arn" { to = "lambda_alias_arn" }
  output "this_lambda_alias_description" { to = "lambda_alias_description" }
  output "this_lambda_alias_function_version" { to = "lambda_alias_function_version" }
  output "this_lambda_alias_invoke_arn" { to = "lambda_alias_invoke_arn" }
  output "this_lambda_alias_name" { to = "lambda_alias_name" }
}

module "modules/deploy" {
  output "this_codedeploy_app_name" "this_codedeploy_deployment_group_id" {
    report = "version 2 has no such output"
  }
}
