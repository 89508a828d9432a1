// Editing the house style.

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "ui/app/publisher.hpp"
#include "ui/app/request.hpp"
#include "ui/views/data/import_controller.hpp"

namespace hustings::ui::data {
namespace {

struct StyleForm {
  std::string name;
  std::string byline;
  std::string source;
  std::string method;
  Palette light;
  Palette dark;
  HUSTINGS_FIELDS(name, byline, source, method, light, dark)
};

struct EditStyleReply {
  std::optional<Branding> branding;  ///< empty if nothing changed
  HUSTINGS_FIELDS(branding)
};

/// Answered by web/app/style-editor.ts, which lists the actions.
struct EditStyleRequest {
  static constexpr std::string_view kOp = "page.style";
  using Reply = EditStyleReply;
  std::string action;
  StyleForm form;
  HUSTINGS_FIELDS(action, form)
};

StyleForm make_style_form(const Branding& branding) {
  return {.name = branding.name,
          .byline = branding.byline,
          .source = branding.source == branding.name ? "" : branding.source,
          .method = branding.method,
          .light = branding.light.value_or(Palette{}),
          .dark = branding.dark.value_or(Palette{})};
}

/// Returns whether Enter was pressed in a field.
bool draw_style_fields(Ui& ui, StyleForm& form) {
  bool is_submitted = false;
  const auto draw_field = [&](std::string_view label, std::string& text, std::string_view placeholder,
                              float width) {
    const FieldOptions options{.placeholder = placeholder, .width = std::min(width, ui.get_width())};
    is_submitted = draw_text_field(ui, label, text, options).submitted || is_submitted;
  };
  ui.draw_row([&] {
    draw_field(translate("Publisher’s name"), form.name, "", 280);
    draw_field(translate("Byline"), form.byline, translate("By the data desk"), 280);
    draw_field(translate("Source line"), form.source, form.name, 280);
    draw_field(translate("Link to the method"), form.method, "https://", 280);
  });
  ui.draw_row([&] {
    draw_field(translate("Light background"), form.light.background, "#ffffff", 134);
    draw_field(translate("Light text"), form.light.text, "#111111", 134);
    draw_field(translate("Light accent"), form.light.accent, "", 134);
  });
  ui.draw_row([&] {
    draw_field(translate("Dark background"), form.dark.background, "", 134);
    draw_field(translate("Dark text"), form.dark.text, "", 134);
    draw_field(translate("Dark accent"), form.dark.accent, "", 134);
  });
  return is_submitted;
}

}  // namespace

void draw_style_editor(App& app, Ui& ui) {
  auto& stored_form = app.get_page_state<std::optional<StyleForm>>();
  const auto response = get_response<EditStyleRequest>(app);
  if (response.is_new && response.error.empty() && response->branding) {
    app.host.branding = response->branding;
    ++app.user_data_revision;
    stored_form.reset();
    ui.requests.needs_relayout = true;
  }
  if (!stored_form) stored_form = make_style_form(app.host.branding.value_or(Branding{}));
  StyleForm& form = *stored_form;
  const auto draw_action = [&](std::string_view label, const char* action,
                               Emphasis emphasis = Emphasis::normal) {
    if (draw_button(ui, label, {.emphasis = emphasis})) send_request(app, EditStyleRequest{action, form});
  };
  draw_paragraph(
      ui,
      translate(
          "Your house style applies to this page, its embeds and exports, and the site that you download."));
  if (draw_style_fields(ui, form)) send_request(app, EditStyleRequest{"apply", form});
  ui.draw_row([&] {
    draw_action(translate("Logo"), "logo");
    draw_action(translate("Logo for dark"), "logo_dark");
    draw_action(translate("Text font"), "text");
    draw_action(translate("Bold font"), "bold");
    draw_action(translate("Headline font"), "display");
  });
  draw_note(ui, translate("A logo is an SVG or PNG file, and a font a .ttf or .otf file."));
  draw_notice(ui, response.error, Severity::error);
  ui.draw_row([&] {
    draw_action(translate("Apply the style"), "apply", Emphasis::primary);
    draw_action(translate("Save style file"), "save");
    draw_action(translate("Open style file"), "open");
    draw_action(translate("Reset the style"), "reset", Emphasis::quiet);
  });
  draw_site_download_button(app, ui);
}

}  // namespace hustings::ui::data
