"""Models from other papers that need no verb tensor, and a pretrained sentence encoder."""
