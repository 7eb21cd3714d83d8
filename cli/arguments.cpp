// Defines the command line: every command's flags and help, and the hints for mistyped ones.
#include <CLI/CLI.hpp>

#include "commands.h"
#include "console.h"
#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/base/core/version.h"
#include "geodesic/scene/shipped_scenes.h"
#include "manual.h"

namespace cli {
namespace {

constexpr const char* kDefaultCommand = "render";

std::string scene_path_of(const std::string& name) { return find_scene(name).string(); }

/// An option that takes one value each time that it is given.
CLI::Option* add_repeatable(CLI::App& app, const std::string& name, const std::string& value_name,
                            std::vector<std::string>& values, const std::string& help) {
  return app.add_option(name, values, help)->option_text(value_name)->allow_extra_args(false);
}

CLI::Option* add_optional(CLI::App& app, const std::string& name, const std::string& value_name,
                          std::optional<std::string>& value, const std::string& help) {
  const auto store = [&value](const std::string& text) { value = text; };
  return app.add_option_function<std::string>(name, store, help)->option_text(value_name);
}

void add_sets(CLI::App& app, std::vector<std::string>& sets) {
  add_repeatable(app, "--set", "KEY.PATH=VALUE", sets,
                 "Change a scene key; VALUE is JSON or plain text. Repeatable");
}

/// Returns the option that names the scene.
CLI::Option* declare_as_named(CLI::App& app, SceneArguments& scene) {
  CLI::Option* name = app.add_option(
      "SCENE", scene.path, "A JSON scene, a shipped scene's name, or a PNG, EXR or FITS file that holds one");
  add_sets(app, scene.sets);
  add_optional(app, "--size", "WxH", scene.size, "Set image.width and image.height");
  return name->required()->option_text(" ");
}

void declare(CLI::App& app, SceneArguments& scene) { declare_as_named(app, scene)->transform(scene_path_of); }

void declare(CLI::App& app, RunArguments& how) {
  app.add_option("--threads", how.threads, "The number of threads; all cores by default")->option_text("N");
  app.add_option("--isa", how.isa, "best (the default), scalar, avx2, avx512 or neon")->option_text("NAME");
}

void declare(CLI::App& app, RenderCommand& command) {
  add_repeatable(
      app, "-o,--output", "OUT", command.outputs,
      ".png, .jpg, .tif, .exr, .hdr, .fits; for figures and dots, .pdf, .svg, .csv; for stars, .csv, .json. "
      "For a spectrum or a light curve, .csv; for a system, .csv, .wav; for a film, .mp4, .webm, .gif; "
      "for a moving plate on the web, .html, .js. ####, {face}, {frequency}, {layer}, {seed} and {shard} "
      "are filled in. Repeatable");
  auto* frames = add_optional(app, "--frames", "A-B", command.frames, "Render these frames, counted from 1");
  auto* shard = add_optional(app, "--shard", "K/N", command.shard,
                             "Take every Nth frame, or a part of one frame; auto asks Slurm or MPI");
  auto* resume = app.add_flag("--resume", command.resume, "Skip the frames that are finished");
  auto* watch = app.add_flag("--watch", command.watch, "Render a small preview whenever the scene is saved")
                    ->excludes(shard, resume);
  add_optional(app, "--region", "X,Y,W,H", command.region,
               "Render only these pixels, counted from the top left")
      ->excludes(watch);
  add_optional(app, "--seeds", "A-B", command.seeds, "Render once for each sky.seed from A to B")
      ->excludes(frames, shard, resume, watch);
  add_optional(app, "--manifest", "FILE.json", command.manifest,
               "List the files written, with their seeds and hashes")
      ->excludes(frames, shard, resume, watch);
  declare(app, command.scene);
  declare(app, command.how);
  app.add_flag("--stats", command.stats, "Print counts, times and pixel_hash as JSON");
  app.add_flag("-q,--quiet", command.quiet, "Show no progress");
}

void declare(CLI::App& app, ViewCommand& command) {
  app.add_option("--port", command.port, "The port on 127.0.0.1; 0, the default, takes a free one")
      ->check(CLI::Range(0, 65535))
      ->option_text("N");
  app.add_flag("--no-open", command.no_open, "Only print the address, and start no browser");
  declare_as_named(app, command.scene);
  declare(app, command.how);
}

void declare(CLI::App& app, MergeCommand& command) {
  app.add_option("PART", command.parts, "Every part that --shard wrote, in any order")
      ->required()
      ->option_text("...");
  add_repeatable(app, "-o,--output", "OUT", command.outputs,
                 "A file to write, in any format that render takes. Repeatable");
  declare(app, command.how);
  app.add_flag("--stats", command.stats, "Print counts, times and pixel_hash as JSON");
  app.add_flag("-q,--quiet")->description("Accepted, as by render");
}

void declare(CLI::App& app, TraceCommand& command) {
  auto* ray = add_repeatable(app, "--ray", "X,Y", command.rays, "A point of the image plane. Repeatable");
  auto* pixel =
      add_repeatable(app, "--pixel", "I,J", command.pixels, "A pixel, from 0,0 at the top left. Repeatable");
  auto* file =
      add_optional(app, "--rays", "FILE.csv", command.rays_file, "A table with columns x and y; - is stdin");
  ray->excludes(pixel, file);
  pixel->excludes(file);
  declare(app, command.scene);
  declare(app, command.how);
  app.add_flag("-q,--quiet")->description("Accepted, as by render");
}

void declare(CLI::App& app, ShaderCommand& command) {
  add_repeatable(app, "-o,--output", "OUT", command.outputs,
                 ".frag for GLSL ES 3.00, or .html for a page that runs it. Repeatable")
      ->required();
  declare(app, command.scene);
  declare(app, command.how);
  auto* sky = app.add_flag("--sky", command.sky,
                           "Write sky_x, sky_y, sky_z, fate in place of flux, radius, azimuth, order");
  app.add_flag("--color", command.color, "Write colours for a screen in place of data")->excludes(sky);
  app.add_flag("-q,--quiet", command.quiet, "Do not say which solver was chosen");
}

void declare(CLI::App& app, CaptureCommand& command) {
  app.add_option("SHADER", command.path,
                 "A GLSL fragment shader, with main or Shadertoy's mainImage, or a compute shader")
      ->required()
      ->option_text(" ");
  add_repeatable(app, "-o,--output", "OUT", command.outputs,
                 ".exr or .tif for the floats; .png or .jpg as on a screen. Repeatable")
      ->required();
  add_optional(app, "--size", "WxH", command.size,
               "By default the shader's \"// size:\" comment, or 800x450");
  add_repeatable(app, "--uniform", "NAME=VALUE", command.uniforms,
                 "Numbers, with commas between them. Repeatable");
  add_repeatable(app, "--define", "NAME[=VALUE]", command.defines,
                 "A macro, which is 1 by default. Repeatable");
  add_repeatable(app, "--texture", "NAME=FILE", command.textures,
                 "The picture of a sampler2D or a samplerCube. Repeatable");
  add_repeatable(app, "--include-dir", "DIR", command.include_dirs,
                 "A further folder for #include. Repeatable");
  app.add_option("--probe", command.probe,
                 "Write this vec4, as it is just after a pixel first runs that line")
      ->option_text("LINE:EXPRESSION");
  app.add_flag("-q,--quiet", command.quiet, "Do not name the driver");
}

void declare(CLI::App& app, DiffCommand& command) {
  app.add_option("REFERENCE", command.reference, "A picture, a raw read-back, or a scene")
      ->transform(scene_path_of)
      ->required()
      ->option_text(" ");
  app.add_option("CANDIDATE", command.candidate, "A picture, or raw float32 in a .raw, .f32 or .bin file")
      ->transform(scene_path_of)
      ->required()
      ->option_text(" ");
  add_optional(app, "--channels", "LIST", command.channels,
               "What a read-back holds, as in flux,radius,azimuth,order; _ skips one");
  app.add_option("--preset", command.preset, "exact (the default), float32, float16, 8bit or realtime")
      ->option_text("NAME");
  add_optional(app, "--max-ulps", "N", command.max_ulps, "Pass values within N steps of float32");
  add_optional(app, "--max-abs", "X", command.max_abs, "Pass values within X");
  add_optional(app, "--max-rel", "X", command.max_rel, "Pass values within X times the reference");
  add_optional(app, "--max-flip", "X", command.max_flip, "Fail pixels whose FLIP error, 0 to 1, is above X");
  add_optional(app, "--max-failing", "SHARE", command.max_failing,
               "Let this share, 0 to 1, of the pixels of each region fail");
  add_optional(app, "--size", "WxH", command.size, "The size of a raw file");
  add_optional(app, "--rows", "ORDER", command.rows,
               "The row order of a raw file: bottom-up (the default) or top-down");
  add_sets(app, command.sets);
  app.add_flag("--fit", command.fit,
               "Find the keys of the scene that explain a failure, and name each mistake");
  add_optional(app, "--report", "FILE.html", command.report, "Write a page with the pictures and a heat map");
  app.add_flag("--json", command.json, "Print the result as JSON");
  declare(app, command.how);
  app.add_flag("-q,--quiet", command.quiet, "Answer by the exit status alone");
}

void declare(CLI::App& app, GoldenCommand& command) {
  app.add_option("ACTION", command.action, "check, or update to write the goldens")
      ->required()
      ->option_text(" ");
  app.add_option("MANIFEST", command.manifest, "A JSON list of cases")->required()->option_text(" ");
  add_repeatable(app, "--only", "NAME", command.only, "Take only this case. Repeatable");
  app.add_flag("--fit", command.fit, "As for diff, in the cases that compare a candidate with a scene");
  add_optional(app, "--report", "FILE.html", command.report, "Write a page with each case's pictures");
  add_optional(app, "--junit", "FILE.xml", command.junit, "Write JUnit XML");
  app.add_flag("--json", command.json, "Print the results as JSON");
  declare(app, command.how);
  app.add_flag("-q,--quiet", command.quiet,
               "Report only the cases that do not pass, or leave something untested");
}

void declare(CLI::App& app, ImportCommand& command) {
  app.add_option("FILE", command.path, "A project of Skybox Editor: .zip, .sspj, .json or .xml")
      ->required()
      ->option_text(" ");
  app.add_option("-o,--output", command.output, "The .json scene to write. A bundle's pictures go beside it")
      ->required()
      ->option_text("SCENE");
}

void declare(CLI::App& app, ValidateCommand& command) {
  app.add_option("SCENE", command.paths, "Scenes, or pictures that hold one")
      ->transform(scene_path_of)
      ->required()
      ->option_text("...");
  add_sets(app, command.sets);
  app.add_flag("-q,--quiet", command.quiet, "Report only invalid scenes");
}

void declare(CLI::App& app, InfoCommand& command) {
  declare(app, command.scene);
  app.add_flag("--scene", command.scene_only, "Print only the scene, ready to edit and render");
}

void declare(CLI::App& app, SchemaCommand& command) {
  app.add_flag("--markdown", command.markdown, "Print the reference page instead");
}

void declare(CLI::App& app, ScenesCommand& command) {
  add_optional(app, "NAME", " ", command.name, "Print this scene");
  add_optional(app, "-o,--output", "FILE.json", command.output,
               "Copy it there, with the files that it needs");
}

CommandHelp help_of(const CLI::App* command) {
  CommandHelp help = {command->get_name(), command->get_description(), {}};
  for (const CLI::Option* option : command->get_options()) {
    ArgumentHelp argument = {{},
                             option->get_positional() ? option->get_name() : option->get_option_text(),
                             option->get_description()};
    for (const std::string& name : option->get_snames()) argument.flags.push_back('-' + name);
    for (const std::string& name : option->get_lnames()) argument.flags.push_back("--" + name);
    help.arguments.push_back(argument);
  }
  return help;
}

class Program {
 public:
  Program() {
    app_.set_version_flag("--version", program_signature());
    app_.set_help_flag();
    app_.set_help_all_flag("-h,--help", "Print this help");
    app_.require_subcommand(1);
    app_.description(
        "Renders black holes exactly, with the same bits on every machine.\n\n"
        "  render-blackhole luminet -o plate.png --set camera.inclination=60\n"
        "  render-blackhole scenes            lists the shipped scenes\n"
        "  render-blackhole COMMAND --help    shows one command's part of this page\n");
    app_.footer("Exit status: 0 done or the same, 1 images differ, 2 trouble.");
    add<RenderCommand>(kDefaultCommand, "Render a scene. The word \"render\" may be left out");
    add<ViewCommand>("view", "See a scene in a browser while you change it");
    add<MergeCommand>("merge", "Join the parts of one frame, and post-process it");
    add<TraceCommand>("trace", "Print single rays' results as CSV");
    add<DiffCommand>("diff", "Compare a picture or a read-back with another, or with a scene");
    add<GoldenCommand>("golden", "Check or update the golden images of a manifest");
    add<ShaderCommand>("shader", "Write the GPU shader whose bits match a float32 solver's");
    add<CaptureCommand>("capture", "Run a shader without a display, and save its result");
    add<ImportCommand>("import", "Turn a Skybox Editor scene into one that looks alike");
    add<ValidateCommand>("validate", "Check scenes without rendering them");
    add<InfoCommand>("info", "Print the resolved scene and what follows from it");
    add<SchemaCommand>("schema", "Print the JSON Schema of scenes");
    add<ScenesCommand>("scenes", "List the shipped scenes, or copy one as a starting point");
    add_print();
  }

  Status run(std::vector<std::string> words) {
    if (words.empty()) throw Error("expected SCENE -o OUT, or a command; see --help");
    if (std::error_code absent;
        words == std::vector<std::string>{"help"} && !std::filesystem::exists("help", absent))
      words = {"--help"};
    if (omits_command(words.front())) words.insert(words.begin(), kDefaultCommand);
    try {
      app_.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::Success& request) {
      app_.exit(request);
    } catch (const CLI::ExtrasError& error) {
      throw Error("{}{}", error.what(), hint_for_extras(words.front()));
    } catch (const CLI::ParseError& error) {
      throw Error("{}; see --help", error.what());
    }
    return status_;
  }

 private:
  template <class Command>
  void add(const std::string& name, const std::string& help) {
    const auto command = std::make_shared<Command>();
    CLI::App* app = app_.add_subcommand(name, help);
    app->set_help_all_flag();
    app->set_help_flag("-h,--help", "Print this command's help");
    declare(*app, *command);
    app->callback([this, command] { status_ = command->run(); });
    names_.push_back(name);
  }

  void add_print() {
    CLI::App* app = app_.add_subcommand("print", "Print the man page, or the completion script for bash");
    const auto print = [this](const std::string& what) {
      std::vector<CommandHelp> commands(names_.size());
      std::ranges::transform(names_, commands.begin(),
                             [&](const std::string& name) { return help_of(app_.get_subcommand(name)); });
      print_data(what == "man" ? man_page(program_version(), commands) : bash_completion(commands));
    };
    app->add_option_function<std::string>("WHAT", print, "man or completion")
        ->required()
        ->check(CLI::IsMember({"man", "completion"}))
        ->option_text(" ");
    names_.emplace_back("print");
  }

  bool omits_command(const std::string& first) const {
    if (std::ranges::count(names_, first) > 0 || first == "-h" || first == "--help" || first == "--version")
      return false;
    std::error_code unreadable;
    const bool is_bare_word = first.find_first_of("./-") == std::string::npos &&
                              !std::filesystem::exists(scene_path_of(first), unreadable);
    if (is_bare_word && closest_word(first, names_)) {
      throw Error("{} is neither a file nor a command; {}", in_quotes(first), suggestion(first, names_));
    }
    return true;
  }

  std::string hint_for_extras(const std::string& command_name) {
    const CLI::App* command = app_.get_subcommand(command_name);
    std::vector<std::string> flags;
    for (const CLI::Option* option : command->get_options()) {
      for (const std::string& name : option->get_lnames()) flags.push_back("--" + name);
    }
    for (const std::string& extra : command->remaining()) {
      if (extra.starts_with("--") && closest_word(extra, flags)) return "; " + suggestion(extra, flags);
    }
    const std::vector<std::string> extras = command->remaining();
    if (command_name == kDefaultCommand && !extras.empty())
      return extras.front().starts_with('-')
                 ? "; a scene's keys are changed as in --set black_hole.spin=0.9; see --help"
                 : "; an output needs -o before it; see --help";
    return "; see --help";
  }

  CLI::App app_{"", "render-blackhole"};
  std::vector<std::string> names_;
  Status status_ = Status::done;
};

}  // namespace

Status run_command_line(int count, const char* const* words) {
  return Program().run({words + 1, words + count});
}

}  // namespace cli
