site_name: aggro
site_description: Enemy AI for Python games
use_directory_urls: false
extra_css: [site.css]
hooks: [docs/site_pages.py, docs/site_search.py]
extra:
  # site_search.py writes it. Without this name, the offline plugin would load one from the web.
  polyfills: [search/iframe-worker-stand-in.js]
exclude_docs: |
  *.py
  __pycache__/
not_in_nav: /source/
validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  font: false
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - navigation.tabs
    - search.highlight
    - toc.follow
  icon:
    logo: material/eye
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default, primary: custom, accent: custom }
    - { media: "(prefers-color-scheme: dark)", scheme: slate, primary: custom, accent: custom }

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true, toc_depth: 3 }

plugins:
  - offline
  - search:
      # It cuts code such as aggro.Cone(range=220) into its names.
      separator: '[\s\-,:!=\[\]()"`/.;?]+'
      # The usual list of stop words has why in it, and a stemmer loses whole words as they are typed.
      pipeline: [trimmer]
      fields:
        title: { boost: 10 }
        tags: { boost: 10 }
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            extensions: [docs/site_entries.py]
            filters: ["!^_"]
            inherited_members: true
            line_length: 80
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_if_no_docstring: true
            show_labels: false
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
            show_symbol_type_heading: true
            signature_crossrefs: true

# site_pages.py makes index.md from the README, and adds the API reference.
nav:
  - Manual:
      - Home: index.md
      - Start:
          - installing.md
          - tutorial.md
          - gallery.md
          - examples.md
          - unity.md
      - Enemies:
          - guards.md
          - stealth.md
          - crowds.md
          - platformers.md
          - moves.md
          - grids.md
          - bosses.md
          - combat.md
          - brains.md
          - recipes.md
          - enemy-files.md
      - Levels and games:
          - levels.md
          - paths.md
          - maps.md
          - 3d.md
          - saving.md
          - save-format.md
      - Tools:
          - command.md
          - debugging.md
          - checking.md
          - recording.md
          - playtests.md
      - About:
          - performance.md
          - architecture.md
          - developing.md
          - CHANGELOG.md
