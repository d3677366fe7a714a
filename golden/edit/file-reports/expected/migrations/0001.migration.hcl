data "acme_image" {
  report {
    when    = self.latest == true && !can(self.owner)
    message = "a search for the latest image needs an `owner`"
  }

  note "filter" { message = "filters now ignore case" }
  attribute "id" { to = "image_id" }
  attribute "checksum" { report = "`checksum` is gone; read `digest`" }
}
