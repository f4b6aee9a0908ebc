// Records and options, to and from Python.
#include <map>
#include <stdexcept>

#include "bindings.hpp"

namespace soko::python {
namespace {

struct ToPython {
  nb::object operator()(std::monostate /*null*/) const { return nb::none(); }
  nb::object operator()(bool flag) const { return nb::bool_(flag); }
  nb::object operator()(std::int64_t number) const { return nb::int_(number); }
  nb::object operator()(double number) const { return nb::float_(number); }
  nb::object operator()(const Digits& number) const {
    // int() alone refuses more than 4,300 digits.
    return nb::int_(nb::module_::import_("decimal").attr("Decimal")(number.text));
  }
  nb::object operator()(const std::string& text) const { return to_python(text); }
  nb::object operator()(const Record& record) const { return to_python(record); }
  nb::object operator()(const Value::List& items) const {
    return tuple_of(items, [this](const Value& item) { return std::visit(*this, item.content); });
  }
};

const Class& class_of(const Record& record) {
  static std::map<std::string_view, Class> classes;  // The GIL guards it.
  if (const auto found = classes.find(record.kind); found != classes.end()) {
    return found->second;
  }
  std::vector<const char*> fields;
  fields.reserve(record.entries.size());
  for (const Record::Entry& entry : record.entries) {
    fields.push_back(entry.key.c_str());
  }
  return classes.try_emplace(record.kind, record.kind, fields).first->second;
}

Value value_from(nb::handle object) {
  if (object.is_none()) {
    return {};
  }
  if (nb::isinstance<nb::str>(object)) {
    const nb::object bytes =
        nb::steal(PyUnicode_AsEncodedString(object.ptr(), "utf-8", "surrogateescape"));
    return bytes.is_valid() ? value_from(bytes) : throw nb::python_error();
  }
  if (nb::isinstance<nb::bytes>(object)) {
    const auto bytes = nb::borrow<nb::bytes>(object);
    return std::string(bytes.c_str(), bytes.size());
  }
  if (nb::isinstance<nb::bool_>(object)) {
    return object.ptr() == Py_True;
  }
  if (PyIndex_Check(object.ptr()) != 0) {
    const nb::int_ whole(object);
    std::int64_t number = 0;
    return nb::try_cast(whole, number) ? Value(number) : Digits{nb::str(nb::handle(whole)).c_str()};
  }
  if (PyNumber_Check(object.ptr()) != 0) {
    return nb::cast<double>(nb::float_(object));
  }
  if (nb::isinstance<nb::dict>(object) || nb::hasattr(object, "__dataclass_fields__")) {
    return record_from(object);
  }
  Value::List items;
  for (const nb::handle item : object) {
    items.push_back(value_from(item));
  }
  return items;
}

}  // namespace

Class::Class(std::string_view name, const std::vector<const char*>& fields)
    : type_(reinterpret_cast<PyTypeObject*>(
          nb::getattr(nb::handle(PyImport_AddModule("soko")), nb::cast(name)).release().ptr())) {
  for (const char* const field : fields) {
    fields_.push_back(PyUnicode_InternFromString(field));
  }
}

nb::object Class::make(std::span<const nb::object> values) const {
  nb::object instance = nb::steal(PyBaseObject_Type.tp_new(type_, nb::tuple().ptr(), nullptr));
  for (std::size_t index = 0; index < values.size(); ++index) {
    if (!instance.is_valid() ||
        PyObject_GenericSetAttr(instance.ptr(), fields_.at(index), values[index].ptr()) != 0) {
      throw nb::python_error();
    }
  }
  return instance;
}

nb::object to_python(const Record& record) {
  if (record.kind.empty()) {
    nb::object fields = nb::dict();
    for (const Record::Entry& entry : record.entries) {
      fields[to_python(entry.key)] = std::visit(ToPython(), entry.value.content);
    }
    return fields;
  }
  std::vector<nb::object> values;
  values.reserve(record.entries.size());
  for (const Record::Entry& entry : record.entries) {
    values.push_back(std::visit(ToPython(), entry.value.content));
  }
  return class_of(record).make(values);
}

Record record_from(nb::handle object) {
  Record record;
  const nb::object fields =
      nb::isinstance<nb::dict>(object) ? nb::borrow(object) : object.attr("__dict__");
  for (const auto [key, value] : nb::borrow<nb::dict>(fields)) {
    record.set(nb::str(key).c_str(), value_from(value));
  }
  return record;
}

CallOptions options_from(CallKind kind, const nb::dict& given) {
  CallOptions options;
  for (const auto [key, value] : given) {
    const auto name = nb::cast<std::string>(key);
    const Option* const option = find_option(name);
    if (option == nullptr || !option->is_of(kind)) {
      throw nb::type_error(
          (std::string(to_string(kind)) + "() has no option '" + name + "'").c_str());
    }
    try {
      option->set(options, option->type == Option::Type::flag
                               ? Value(nb::bool_(value).ptr() == Py_True)
                               : value_from(value));
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(name + ": " + error.what());
    }
  }
  options.threads = options.threads > 0 ? options.threads : default_threads();
  return options;
}

}  // namespace soko::python
