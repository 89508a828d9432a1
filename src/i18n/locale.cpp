#include "i18n/locale.hpp"

#include <utility>

namespace hustings {
namespace {

thread_local const Locale* active_locale = nullptr;

}  // namespace

const Locale& get_active_locale() {
  static const Locale kBritishEnglish;
  return active_locale != nullptr ? *active_locale : kBritishEnglish;
}

ScopedLocale::ScopedLocale(const Locale& locale) : previous_(std::exchange(active_locale, &locale)) {}
ScopedLocale::~ScopedLocale() { active_locale = previous_; }

}  // namespace hustings
