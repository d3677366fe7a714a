source  = "terraform-aws-modules/vpc/aws"
version = "3.0.0"

module "." {
  remove "access_analyzer_endpoint_policy" "acm_pca_endpoint_policy" "apigw_endpoint_policy" {
    when      = old == null
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "athena_endpoint_policy" "auto_scaling_plans_endpoint_policy" "cloud_directory_endpoint_policy" {
    when      = old == null
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "codebuild_endpoint_policy" "codecommit_endpoint_policy" "dynamodb_endpoint_policy" {
    when      = old == null
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "ec2_autoscaling_endpoint_policy" "ec2_endpoint_policy" "ecr_api_endpoint_policy" {
    when      = old == null
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "ecr_dkr_endpoint_policy" "efs_endpoint_policy" "elasticbeanstalk_endpoint_policy" {
    when      = old == null
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "elasticloadbalancing_endpoint_policy" "emr_endpoint_policy" "events_endpoint_policy" {
    when      = old == null
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "kinesis_firehose_endpoint_policy" "kinesis_streams_endpoint_policy" "kms_endpoint_policy" {
    when      = old == null
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "logs_endpoint_policy" "monitoring_endpoint_policy" "rekognition_endpoint_policy" "s3_endpoint_policy" {
    when      = old == null
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "sagemaker_api_endpoint_policy" "sagemaker_notebook_endpoint_policy" {
    when      = old == null
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "sagemaker_runtime_endpoint_policy" "secretsmanager_endpoint_policy" "sns_endpoint_policy" {
    when      = old == null
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "sqs_endpoint_policy" "states_endpoint_policy" "sts_endpoint_policy" "workspaces_endpoint_policy" {
    when      = old == null
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "access_analyzer_endpoint_private_dns_enabled" "acm_pca_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "apigw_endpoint_private_dns_enabled" "appmesh_envoy_management_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "appstream_api_endpoint_private_dns_enabled" "appstream_streaming_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "athena_endpoint_private_dns_enabled" "auto_scaling_plans_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "cloud_directory_endpoint_private_dns_enabled" "cloudformation_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "cloudtrail_endpoint_private_dns_enabled" "codeartifact_api_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "codeartifact_repositories_endpoint_private_dns_enabled" "codebuild_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "codecommit_endpoint_private_dns_enabled" "codedeploy_commands_secure_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "codedeploy_endpoint_private_dns_enabled" "codepipeline_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "config_endpoint_private_dns_enabled" "datasync_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "dms_endpoint_private_dns_enabled" "dynamodb_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "ebs_endpoint_private_dns_enabled" "ec2_autoscaling_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "ec2_endpoint_private_dns_enabled" "ec2messages_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "ecr_api_endpoint_private_dns_enabled" "ecr_dkr_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "ecs_agent_endpoint_private_dns_enabled" "ecs_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "ecs_telemetry_endpoint_private_dns_enabled" "efs_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "elastic_inference_runtime_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "elasticbeanstalk_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "elasticbeanstalk_health_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "elasticloadbalancing_endpoint_private_dns_enabled" "emr_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "enable_access_analyzer_endpoint" "enable_acm_pca_endpoint" "enable_apigw_endpoint" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "enable_appmesh_envoy_management_endpoint" "enable_appstream_api_endpoint" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "enable_appstream_streaming_endpoint" "enable_athena_endpoint" "enable_auto_scaling_plans_endpoint" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "enable_cloud_directory_endpoint" "enable_cloudformation_endpoint" "enable_cloudtrail_endpoint" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "enable_codeartifact_api_endpoint" "enable_codeartifact_repositories_endpoint" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "enable_codebuild_endpoint" "enable_codecommit_endpoint" "enable_codedeploy_commands_secure_endpoint" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "enable_codedeploy_endpoint" "enable_codepipeline_endpoint" "enable_config_endpoint" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "enable_datasync_endpoint" "enable_dms_endpoint" "enable_dynamodb_endpoint" "enable_ebs_endpoint" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "enable_ec2_autoscaling_endpoint" "enable_ec2_endpoint" "enable_ec2messages_endpoint" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "enable_ecr_api_endpoint" "enable_ecr_dkr_endpoint" "enable_ecs_agent_endpoint" "enable_ecs_endpoint" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "enable_ecs_telemetry_endpoint" "enable_efs_endpoint" "enable_elastic_inference_runtime_endpoint" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "enable_elasticbeanstalk_endpoint" "enable_elasticbeanstalk_health_endpoint" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "enable_elasticloadbalancing_endpoint" "enable_emr_endpoint" "enable_events_endpoint" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "enable_git_codecommit_endpoint" "enable_glue_endpoint" "enable_kinesis_firehose_endpoint" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "enable_kinesis_streams_endpoint" "enable_kms_endpoint" "enable_lambda_endpoint" "enable_logs_endpoint" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "enable_monitoring_endpoint" "enable_qldb_session_endpoint" "enable_rds_endpoint" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "enable_rekognition_endpoint" "enable_s3_endpoint" "enable_sagemaker_api_endpoint" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "enable_sagemaker_notebook_endpoint" "enable_sagemaker_runtime_endpoint" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "enable_secretsmanager_endpoint" "enable_servicecatalog_endpoint" "enable_ses_endpoint" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "enable_sms_endpoint" "enable_sns_endpoint" "enable_sqs_endpoint" "enable_ssm_endpoint" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "enable_ssmmessages_endpoint" "enable_states_endpoint" "enable_storagegateway_endpoint" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "enable_sts_endpoint" "enable_textract_endpoint" "enable_transfer_endpoint" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "enable_transferserver_endpoint" "enable_workspaces_endpoint" "events_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "git_codecommit_endpoint_private_dns_enabled" "glue_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "kinesis_firehose_endpoint_private_dns_enabled" "kinesis_streams_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "kms_endpoint_private_dns_enabled" "lambda_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "logs_endpoint_private_dns_enabled" "monitoring_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "qldb_session_endpoint_private_dns_enabled" "rds_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "rekognition_endpoint_private_dns_enabled" "s3_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "sagemaker_api_endpoint_private_dns_enabled" "sagemaker_notebook_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "sagemaker_runtime_endpoint_private_dns_enabled" "secretsmanager_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "servicecatalog_endpoint_private_dns_enabled" "ses_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "sms_endpoint_private_dns_enabled" "sns_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "sqs_endpoint_private_dns_enabled" "ssm_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "ssmmessages_endpoint_private_dns_enabled" "states_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "storagegateway_endpoint_private_dns_enabled" "sts_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "textract_endpoint_private_dns_enabled" "transfer_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "transferserver_endpoint_private_dns_enabled" "workspaces_endpoint_private_dns_enabled" {
    when      = old == false
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "access_analyzer_endpoint_security_group_ids" "access_analyzer_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "acm_pca_endpoint_security_group_ids" "acm_pca_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "apigw_endpoint_security_group_ids" "apigw_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "appmesh_envoy_management_endpoint_security_group_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "appmesh_envoy_management_endpoint_subnet_ids" "appstream_api_endpoint_security_group_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "appstream_api_endpoint_subnet_ids" "appstream_streaming_endpoint_security_group_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "appstream_streaming_endpoint_subnet_ids" "athena_endpoint_security_group_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "athena_endpoint_subnet_ids" "auto_scaling_plans_endpoint_security_group_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "auto_scaling_plans_endpoint_subnet_ids" "cloud_directory_endpoint_security_group_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "cloud_directory_endpoint_subnet_ids" "cloudformation_endpoint_security_group_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "cloudformation_endpoint_subnet_ids" "cloudtrail_endpoint_security_group_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "cloudtrail_endpoint_subnet_ids" "codeartifact_api_endpoint_security_group_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "codeartifact_api_endpoint_subnet_ids" "codeartifact_repositories_endpoint_security_group_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "codeartifact_repositories_endpoint_subnet_ids" "codebuild_endpoint_security_group_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "codebuild_endpoint_subnet_ids" "codecommit_endpoint_security_group_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "codecommit_endpoint_subnet_ids" "codedeploy_commands_secure_endpoint_security_group_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "codedeploy_commands_secure_endpoint_subnet_ids" "codedeploy_endpoint_security_group_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "codedeploy_endpoint_subnet_ids" "codepipeline_endpoint_security_group_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "codepipeline_endpoint_subnet_ids" "config_endpoint_security_group_ids" "config_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "datasync_endpoint_security_group_ids" "datasync_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "dms_endpoint_security_group_ids" "dms_endpoint_subnet_ids" "dynamodb_endpoint_security_group_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "dynamodb_endpoint_subnet_ids" "ebs_endpoint_security_group_ids" "ebs_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "ec2_autoscaling_endpoint_security_group_ids" "ec2_autoscaling_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "ec2_endpoint_security_group_ids" "ec2_endpoint_subnet_ids" "ec2messages_endpoint_security_group_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "ec2messages_endpoint_subnet_ids" "ecr_api_endpoint_security_group_ids" "ecr_api_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "ecr_dkr_endpoint_security_group_ids" "ecr_dkr_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "ecs_agent_endpoint_security_group_ids" "ecs_agent_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "ecs_endpoint_security_group_ids" "ecs_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "ecs_telemetry_endpoint_security_group_ids" "ecs_telemetry_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "efs_endpoint_security_group_ids" "efs_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "elastic_inference_runtime_endpoint_security_group_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "elastic_inference_runtime_endpoint_subnet_ids" "elasticbeanstalk_endpoint_security_group_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "elasticbeanstalk_endpoint_subnet_ids" "elasticbeanstalk_health_endpoint_security_group_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "elasticbeanstalk_health_endpoint_subnet_ids" "elasticloadbalancing_endpoint_security_group_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "elasticloadbalancing_endpoint_subnet_ids" "emr_endpoint_security_group_ids" "emr_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "events_endpoint_security_group_ids" "events_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "git_codecommit_endpoint_security_group_ids" "git_codecommit_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "glue_endpoint_security_group_ids" "glue_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "kinesis_firehose_endpoint_security_group_ids" "kinesis_firehose_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "kinesis_streams_endpoint_security_group_ids" "kinesis_streams_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "kms_endpoint_security_group_ids" "kms_endpoint_subnet_ids" "lambda_endpoint_security_group_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "lambda_endpoint_subnet_ids" "logs_endpoint_security_group_ids" "logs_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "monitoring_endpoint_security_group_ids" "monitoring_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "qldb_session_endpoint_security_group_ids" "qldb_session_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "rds_endpoint_security_group_ids" "rds_endpoint_subnet_ids" "rekognition_endpoint_security_group_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "rekognition_endpoint_subnet_ids" "s3_endpoint_security_group_ids" "s3_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "sagemaker_api_endpoint_security_group_ids" "sagemaker_api_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "sagemaker_notebook_endpoint_security_group_ids" "sagemaker_notebook_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "sagemaker_runtime_endpoint_security_group_ids" "sagemaker_runtime_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "secretsmanager_endpoint_security_group_ids" "secretsmanager_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "servicecatalog_endpoint_security_group_ids" "servicecatalog_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "ses_endpoint_security_group_ids" "ses_endpoint_subnet_ids" "sms_endpoint_security_group_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "sms_endpoint_subnet_ids" "sns_endpoint_security_group_ids" "sns_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "sqs_endpoint_security_group_ids" "sqs_endpoint_subnet_ids" "ssm_endpoint_security_group_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "ssm_endpoint_subnet_ids" "ssmmessages_endpoint_security_group_ids" "ssmmessages_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "states_endpoint_security_group_ids" "states_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "storagegateway_endpoint_security_group_ids" "storagegateway_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "sts_endpoint_security_group_ids" "sts_endpoint_subnet_ids" "textract_endpoint_security_group_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "textract_endpoint_subnet_ids" "transfer_endpoint_security_group_ids" "transfer_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "transferserver_endpoint_security_group_ids" "transferserver_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "workspaces_endpoint_security_group_ids" "workspaces_endpoint_subnet_ids" {
    when      = old == []
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  report "appstream_endpoint_private_dns_enabled" "appstream_endpoint_security_group_ids" {
    message = "version 3 has no such variable; describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  report "appstream_endpoint_subnet_ids" "assign_generated_ipv6_cidr_block" "enable_appstream_endpoint" {
    message = "version 3 has no such variable; describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "dynamodb_endpoint_type" "s3_endpoint_type" {
    when      = old == "Gateway"
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "enable_public_s3_endpoint" {
    when      = old == true
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "sagemaker_notebook_endpoint_region" {
    when      = old == ""
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  remove "vpc_endpoint_tags" {
    when      = old == {}
    otherwise = "describe the endpoint in a call of `modules/vpc-endpoints`, and move its state"
  }

  output "vpc_endpoint_access_analyzer_dns_entry" "vpc_endpoint_access_analyzer_id" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_access_analyzer_network_interface_ids" "vpc_endpoint_acm_pca_dns_entry" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_acm_pca_id" "vpc_endpoint_acm_pca_network_interface_ids" "vpc_endpoint_apigw_dns_entry" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_apigw_id" "vpc_endpoint_apigw_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_appmesh_envoy_management_dns_entry" "vpc_endpoint_appmesh_envoy_management_id" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_appmesh_envoy_management_network_interface_ids" "vpc_endpoint_appstream_api_dns_entry" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_appstream_api_id" "vpc_endpoint_appstream_api_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_appstream_dns_entry" "vpc_endpoint_appstream_id" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_appstream_network_interface_ids" "vpc_endpoint_appstream_streaming_dns_entry" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_appstream_streaming_id" "vpc_endpoint_appstream_streaming_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_athena_dns_entry" "vpc_endpoint_athena_id" "vpc_endpoint_athena_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_auto_scaling_plans_dns_entry" "vpc_endpoint_auto_scaling_plans_id" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_auto_scaling_plans_network_interface_ids" "vpc_endpoint_cloud_directory_dns_entry" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_cloud_directory_id" "vpc_endpoint_cloud_directory_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_cloudformation_dns_entry" "vpc_endpoint_cloudformation_id" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_cloudformation_network_interface_ids" "vpc_endpoint_cloudtrail_dns_entry" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_cloudtrail_id" "vpc_endpoint_cloudtrail_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_codeartifact_api_dns_entry" "vpc_endpoint_codeartifact_api_id" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_codeartifact_api_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_codeartifact_repositories_dns_entry" "vpc_endpoint_codeartifact_repositories_id" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_codeartifact_repositories_network_interface_ids" "vpc_endpoint_codebuild_dns_entry" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_codebuild_id" "vpc_endpoint_codebuild_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_codecommit_dns_entry" "vpc_endpoint_codecommit_id" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_codecommit_network_interface_ids" "vpc_endpoint_codepipeline_dns_entry" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_codepipeline_id" "vpc_endpoint_codepipeline_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_config_dns_entry" "vpc_endpoint_config_id" "vpc_endpoint_config_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_datasync_dns_entry" "vpc_endpoint_datasync_id" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_datasync_network_interface_ids" "vpc_endpoint_dms_dns_entry" "vpc_endpoint_dms_id" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_dms_network_interface_ids" "vpc_endpoint_dynamodb_id" "vpc_endpoint_dynamodb_pl_id" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_ebs_dns_entry" "vpc_endpoint_ebs_id" "vpc_endpoint_ebs_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_ec2_autoscaling_dns_entry" "vpc_endpoint_ec2_autoscaling_id" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_ec2_autoscaling_network_interface_ids" "vpc_endpoint_ec2_dns_entry" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_ec2_id" "vpc_endpoint_ec2_network_interface_ids" "vpc_endpoint_ec2messages_dns_entry" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_ec2messages_id" "vpc_endpoint_ec2messages_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_ecr_api_dns_entry" "vpc_endpoint_ecr_api_id" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_ecr_api_network_interface_ids" "vpc_endpoint_ecr_dkr_dns_entry" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_ecr_dkr_id" "vpc_endpoint_ecr_dkr_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_ecs_agent_dns_entry" "vpc_endpoint_ecs_agent_id" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_ecs_agent_network_interface_ids" "vpc_endpoint_ecs_dns_entry" "vpc_endpoint_ecs_id" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_ecs_network_interface_ids" "vpc_endpoint_ecs_telemetry_dns_entry" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_ecs_telemetry_id" "vpc_endpoint_ecs_telemetry_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_efs_dns_entry" "vpc_endpoint_efs_id" "vpc_endpoint_efs_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_elastic_inference_runtime_dns_entry" "vpc_endpoint_elastic_inference_runtime_id" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_elastic_inference_runtime_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_elasticbeanstalk_dns_entry" "vpc_endpoint_elasticbeanstalk_health_dns_entry" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_elasticbeanstalk_health_id" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_elasticbeanstalk_health_network_interface_ids" "vpc_endpoint_elasticbeanstalk_id" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_elasticbeanstalk_network_interface_ids" "vpc_endpoint_elasticloadbalancing_dns_entry" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_elasticloadbalancing_id" "vpc_endpoint_elasticloadbalancing_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_elasticmapreduce_dns_entry" "vpc_endpoint_elasticmapreduce_id" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_elasticmapreduce_network_interface_ids" "vpc_endpoint_events_dns_entry" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_events_id" "vpc_endpoint_events_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_git_codecommit_dns_entry" "vpc_endpoint_git_codecommit_id" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_git_codecommit_network_interface_ids" "vpc_endpoint_glue_dns_entry" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_glue_id" "vpc_endpoint_glue_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_kinesis_firehose_dns_entry" "vpc_endpoint_kinesis_firehose_id" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_kinesis_firehose_network_interface_ids" "vpc_endpoint_kinesis_streams_dns_entry" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_kinesis_streams_id" "vpc_endpoint_kinesis_streams_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_kms_dns_entry" "vpc_endpoint_kms_id" "vpc_endpoint_kms_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_lambda_dns_entry" "vpc_endpoint_lambda_id" "vpc_endpoint_lambda_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_logs_dns_entry" "vpc_endpoint_logs_id" "vpc_endpoint_logs_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_monitoring_dns_entry" "vpc_endpoint_monitoring_id" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_monitoring_network_interface_ids" "vpc_endpoint_qldb_session_dns_entry" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_qldb_session_id" "vpc_endpoint_qldb_session_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_rds_dns_entry" "vpc_endpoint_rds_id" "vpc_endpoint_rds_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_rekognition_dns_entry" "vpc_endpoint_rekognition_id" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_rekognition_network_interface_ids" "vpc_endpoint_s3_id" "vpc_endpoint_s3_pl_id" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_sagemaker_api_dns_entry" "vpc_endpoint_sagemaker_api_id" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_sagemaker_api_network_interface_ids" "vpc_endpoint_sagemaker_runtime_dns_entry" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_sagemaker_runtime_id" "vpc_endpoint_sagemaker_runtime_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_secretsmanager_dns_entry" "vpc_endpoint_secretsmanager_id" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_secretsmanager_network_interface_ids" "vpc_endpoint_servicecatalog_dns_entry" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_servicecatalog_id" "vpc_endpoint_servicecatalog_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_ses_dns_entry" "vpc_endpoint_ses_id" "vpc_endpoint_ses_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_sms_dns_entry" "vpc_endpoint_sms_id" "vpc_endpoint_sms_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_sns_dns_entry" "vpc_endpoint_sns_id" "vpc_endpoint_sns_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_sqs_dns_entry" "vpc_endpoint_sqs_id" "vpc_endpoint_sqs_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_ssm_dns_entry" "vpc_endpoint_ssm_id" "vpc_endpoint_ssm_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_ssmmessages_dns_entry" "vpc_endpoint_ssmmessages_id" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_ssmmessages_network_interface_ids" "vpc_endpoint_states_dns_entry" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_states_id" "vpc_endpoint_states_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_storagegateway_dns_entry" "vpc_endpoint_storagegateway_id" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_storagegateway_network_interface_ids" "vpc_endpoint_sts_dns_entry" "vpc_endpoint_sts_id" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_sts_network_interface_ids" "vpc_endpoint_textract_dns_entry" "vpc_endpoint_textract_id" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_textract_network_interface_ids" "vpc_endpoint_transfer_dns_entry" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_transfer_id" "vpc_endpoint_transfer_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_transferserver_dns_entry" "vpc_endpoint_transferserver_id" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_transferserver_network_interface_ids" "vpc_endpoint_workspaces_dns_entry" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }

  output "vpc_endpoint_workspaces_id" "vpc_endpoint_workspaces_network_interface_ids" {
    report = "version 3 has no such output; read it from a call of `modules/vpc-endpoints`"
  }
}
