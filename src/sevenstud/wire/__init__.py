"""The API's models, for the server and for `sevenstud seat`.

The OpenAPI document and the page's types are made from them. Where the code has a class of the
same name, a model's name ends in `Model`, which that document leaves off.
"""
