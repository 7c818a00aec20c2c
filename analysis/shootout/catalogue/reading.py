from shootout.catalogue.toml import read_toml as read_toml
