#!/bin/sh
# It once read var.spare too.
echo 'provider "aws" { region = var.region }'
