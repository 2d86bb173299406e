//! From tree-sitter's tree to ours. The declarations are here.

mod expr;
mod stmt;
mod types;

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, bail};
use tree_sitter::Node;

use super::ast::{Class, Expr, Function, Global, Registration, Symbol, Type, Unit, Variable};
use super::expand::REGISTRATION;
use super::source::{Site, SourceFile};
use super::spelling::LESS_THAN;
use types::Declarator;

/// Deeper than the bracket limit, since `a + b + ...` and `else if` nest without brackets.
const MAX_TREE_DEPTH: u32 = 1024;

pub fn lower(file: &Arc<SourceFile>, text: &str, root: Node) -> Result<Unit> {
    if let Some(line) = line_past_depth_limit(root) {
        bail!("{}:{line}: the syntax nests deeper than the {MAX_TREE_DEPTH} levels allowed", file.path.display());
    }
    let mut lowering = Lowering {
        file,
        text,
        unit: Unit::default(),
        scopes: Vec::new(),
        class: None,
        generics: Vec::new(),
        namespace_aliases: HashMap::new(),
    };
    lowering.items(root);
    Ok(lowering.unit)
}

fn line_past_depth_limit(root: Node) -> Option<u32> {
    let mut pending = vec![(root, 0)];
    while let Some((node, depth)) = pending.pop() {
        if depth > MAX_TREE_DEPTH {
            return Some(first_line(node));
        }
        if node.descendant_count() + depth as usize > MAX_TREE_DEPTH as usize {
            pending.extend(children(node).into_iter().map(|child| (child, depth + 1)));
        }
    }
    None
}

fn children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).collect()
}

fn first_line(node: Node) -> u32 {
    node.start_position().row as u32 + 1
}

struct Lowering<'a> {
    file: &'a Arc<SourceFile>,
    text: &'a str,
    unit: Unit,
    scopes: Vec<Symbol>,
    class: Option<Symbol>,
    generics: Vec<Symbol>,
    namespace_aliases: HashMap<&'a str, Symbol>,
}

impl<'a> Lowering<'a> {
    fn text(&self, node: Node) -> &'a str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    fn operator(&self, node: Node) -> &'a str {
        if self.text.get(node.start_byte()..).is_some_and(|rest| rest.starts_with(LESS_THAN)) {
            "<"
        } else {
            self.text(node)
        }
    }

    fn site(&self, node: Node) -> Site {
        Site { file: self.file.clone(), first: first_line(node), last: node.end_position().row as u32 + 1 }
    }

    fn items(&mut self, parent: Node) {
        children(parent).into_iter().for_each(|node| self.item(node));
    }

    fn item(&mut self, node: Node) {
        let field = |name| node.child_by_field_name(name);
        match node.kind() {
            "namespace_definition" => {
                let outer = self.scopes.len();
                let name = field("name").map_or("", |name| self.text(name));
                self.scopes.extend(name.split("::").map(|part| part.trim().into()));
                field("body").into_iter().for_each(|body| self.items(body));
                self.scopes.truncate(outer);
            }
            "template_declaration" => {
                let params = field("parameters").map(children).unwrap_or_default();
                let name = |param: Node| {
                    let named = param.child_by_field_name("declarator").or_else(|| param.named_child(0));
                    named.map_or("", |name| self.text(name)).into()
                };
                self.generics = params.into_iter().map(name).collect();
                self.items(node);
                self.generics.clear();
            }
            "linkage_specification" | "declaration_list" | "ERROR" => self.items(node),
            "function_definition" => self.function_definition(node),
            "class_specifier" | "struct_specifier" => self.class(node, None),
            "enum_specifier" => self.enumeration(node),
            "alias_declaration" => {
                if let (Some(name), Some(ty)) = (field("name"), field("type")) {
                    let ty = self.type_descriptor(ty);
                    self.unit.aliases.insert(self.text(name).into(), ty);
                }
            }
            "namespace_alias_definition" => {
                if let [alias, .., target] = children(node)[..] {
                    let target = self.text(target).rsplit("::").next().unwrap_or_default().trim();
                    self.namespace_aliases.insert(self.text(alias), target.into());
                }
            }
            "type_definition" => {
                let (Some(ty), Some(name)) = (field("type"), field("declarator")) else { return };
                if ty.child_by_field_name("body").is_some() && ty.kind() != "enum_specifier" {
                    return self.class(ty, Some(name));
                }
                let ty = self.base_type(node);
                self.unit.aliases.insert(self.text(name).into(), ty);
            }
            "declaration" => self.members(node).into_iter().for_each(|variable| self.global(variable, node)),
            _ => {}
        }
    }

    /// The variables of a declaration outside any function. Its prototypes and types are filed on the way.
    fn members(&mut self, node: Node) -> Vec<Variable> {
        let base = self.base_type(node);
        let mut variables = Vec::new();
        for declarator in node.children_by_field_name("declarator", &mut node.walk()) {
            let mut parts = self.declarator(base.clone(), Some(declarator));
            if parts.parameters.is_some() {
                let prototype = self.function(node, &parts, None);
                self.unit.functions.entry(prototype.name.clone()).or_default().push(Arc::new(prototype));
                // `const T name(A, B)` reads as a prototype when its arguments are plain names.
                if !parts.ty.is_const || parts.ty.pointers > 0 || parts.ty.is_reference || self.class.is_some() {
                    continue;
                }
            }
            parts.value = parts.value.or_else(|| node.child_by_field_name("default_value"));
            variables.push(self.variable(parts));
        }
        variables
    }

    fn global(&mut self, variable: Variable, node: Node) {
        let site = self.site(node);
        if &*variable.name == REGISTRATION {
            self.unit.registrations.extend(variable.init.and_then(|chain| registration(chain, site)));
        } else if variable.init.is_some() {
            let global = Global { scopes: self.scopes.clone(), variable, site };
            self.unit.globals.entry(global.variable.name.clone()).or_default().push(Arc::new(global));
        }
    }

    fn class(&mut self, node: Node, alias: Option<Node>) {
        let (Some(name), Some(body)) = (alias.or(node.child_by_field_name("name")), node.child_by_field_name("body"))
        else {
            return;
        };
        let name = self.name(name).name;
        let clause = children(node).into_iter().filter(|child| child.kind() == "base_class_clause");
        let bases = clause.flat_map(children).filter(|base| base.kind() != "access_specifier");
        let bases = bases.map(|base| self.name(base).name).collect();
        let outer = self.class.replace(name.clone());
        self.generics.clear();
        self.scopes.push(name.clone());
        let mut fields = Vec::new();
        for member in children(body) {
            if member.kind() != "field_declaration" {
                self.item(member);
            } else if children(member).iter().any(|part| self.text(*part) == "static") {
                self.members(member).into_iter().for_each(|variable| self.global(variable, member));
            } else {
                fields.extend(self.members(member));
            }
        }
        self.scopes.pop();
        self.class = outer;
        self.unit.classes.insert(name.clone(), Arc::new(Class { name, bases, fields, file: self.file.clone() }));
    }

    fn enumeration(&mut self, node: Node) {
        let Some(body) = node.child_by_field_name("body") else { return };
        self.scopes.push(node.child_by_field_name("name").map_or("", |name| self.text(name)).into());
        let (mut base, mut offset) = (Expr::Int(0), 0);
        for enumerator in children(body) {
            let Some(name) = enumerator.child_by_field_name("name") else { continue };
            if let Some(value) = enumerator.child_by_field_name("value") {
                (base, offset) = (self.expr(value), 0);
            }
            let init = Some(Expr::Binary("+", Box::new(base.clone()), Box::new(Expr::Int(offset))));
            let ty = Type { is_const: true, ..Type::named("int") };
            self.global(Variable { name: self.text(name).into(), ty, init }, enumerator);
            offset += 1;
        }
        self.scopes.pop();
    }

    fn function_definition(&mut self, node: Node) {
        let base = self.base_type(node);
        let parts = self.declarator(base, node.child_by_field_name("declarator"));
        let function = self.function(node, &parts, node.child_by_field_name("body"));
        self.unit.functions.entry(function.name.clone()).or_default().push(Arc::new(function));
    }

    fn function(&mut self, node: Node, parts: &Declarator, body: Option<Node>) -> Function {
        let name = parts.name.map(|name| self.name(name));
        let listed = parts.parameters.map(children).unwrap_or_default();
        let mut params = Vec::new();
        for &param in listed.iter().filter(|param| param.kind() != "variadic_parameter_declaration") {
            let base = self.base_type(param);
            let mut declared = self.declarator(base, param.child_by_field_name("declarator"));
            if &*declared.ty.name != "void" || declared.ty.pointers > 0 {
                (declared.value, declared.parameters) = (param.child_by_field_name("default_value"), None);
                params.push(self.variable(declared));
            }
        }
        let lists = children(node).into_iter().filter(|child| child.kind() == "field_initializer_list");
        let mut initializers = Vec::new();
        for initializer in lists.flat_map(children) {
            if let [target, .., arguments] = children(initializer)[..] {
                initializers.push((self.name(target).name, self.exprs(arguments)));
            }
        }
        Function {
            owner: name.as_ref().and_then(|name| name.scope.clone()).or_else(|| self.class.clone()),
            name: name.map(|name| name.name).unwrap_or_default(),
            namespaces: self.scopes.clone(),
            template_params: self.generics.clone(),
            result: parts.ty.clone(),
            variadic: parts.parameters.is_some_and(|list| self.text(list).contains("...")),
            params,
            initializers,
            body: body.map(|body| self.stmt(body)),
            site: self.site(node),
        }
    }

    fn variable(&mut self, parts: Declarator) -> Variable {
        let init = match (parts.value, parts.parameters) {
            (Some(value), _) => Some(self.expr(value)),
            (None, Some(list)) => Some(Expr::Arguments(children(list).into_iter().map(|p| self.misread(p)).collect())),
            (None, None) => None,
        };
        Variable { name: parts.name.map(|name| self.name(name).name).unwrap_or_default(), ty: parts.ty, init }
    }

    /// An argument that the grammar took for a parameter: `a` or `f(a)` in `T value(a, f(a))`.
    fn misread(&mut self, param: Node) -> Expr {
        let Some(ty) = param.child_by_field_name("type") else { return Expr::Unsupported("declaration") };
        let name = Expr::Name(self.name(ty));
        let Some(declarator) = param.child_by_field_name("declarator") else { return name };
        match declarator.child_by_field_name("parameters") {
            Some(list) => Expr::Call(Box::new(name), children(list).into_iter().map(|p| self.misread(p)).collect()),
            None => Expr::Unsupported("declaration"),
        }
    }
}

fn registration(mut chain: Expr, site: Site) -> Option<Registration> {
    let mut methods = Vec::new();
    loop {
        let Expr::Call(callee, args) = chain else { return None };
        match *callee {
            Expr::Name(name) => return Some(Registration { name: name.name, args, methods, site }),
            Expr::Member(receiver, method) => {
                methods.push((method.name, args));
                chain = *receiver;
            }
            _ => return None,
        }
    }
}
