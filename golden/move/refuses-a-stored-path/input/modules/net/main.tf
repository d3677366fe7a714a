data "archive_file" "code" {
  source_dir  = "${path.module}/src"
  output_path = "${path.module}/code.zip"
}

resource "aws_lambda_function" "hook" {
  filename = data.archive_file.code.output_path
}
