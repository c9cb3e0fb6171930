"""What happens after the deal: from the text of --then to checked steps."""
