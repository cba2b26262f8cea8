#also size_t
// A unit of a string written as u"text".
typedef unsigned short char16_t;
// A unit of a string written as U"text".
typedef unsigned int char32_t;
