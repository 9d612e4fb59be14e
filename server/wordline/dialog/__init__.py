"""Understanding in, wording out. Pure: the store is seen only through `records.Records`."""
