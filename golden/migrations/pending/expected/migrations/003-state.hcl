migration "state" "for_another_tool" {}
