site_name: aggro
site_description: Enemy AI for Python games
use_directory_urls: false
extra_css: [site.css]
hooks: [docs/site_pages.py]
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
  features: [content.code.copy, navigation.footer, navigation.sections, navigation.tabs, toc.follow]
  icon:
    logo: material/eye
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default, primary: deep orange }
    - { media: "(prefers-color-scheme: dark)", scheme: slate, primary: deep orange }

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true, toc_depth: 3 }

plugins:
  - search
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
          - examples.md
          - unity.md
      - Enemies:
          - guards.md
          - stealth.md
          - crowds.md
          - platformers.md
          - bosses.md
          - combat.md
          - brains.md
          - recipes.md
          - enemy-files.md
      - Levels and games:
          - levels.md
          - paths.md
          - maps.md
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
