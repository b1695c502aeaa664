"""From text to stored dependency trees."""
