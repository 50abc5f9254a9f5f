{
  "targets": [
    {
      "target_name": "navguide",
      "sources": ["bindings/node/binding.c", "src/parser.c"],
      "include_dirs": ["src"],
      "defines": ["NAPI_VERSION=8"]
    }
  ]
}
