region = <placeholder>
