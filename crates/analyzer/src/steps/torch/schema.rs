//! A torch schema, such as `add.out(Tensor self, *, Scalar alpha=1, Tensor(a!) out) -> Tensor(a!)`.

#[derive(Clone)]
pub struct Schema {
    /// Without namespace and overload.
    pub name: String,
    pub params: Vec<SchemaParam>,
    pub text: String,
}

#[derive(Clone)]
pub struct SchemaParam {
    pub name: String,
    pub is_tensor: bool,
}

impl Schema {
    pub fn parse(text: &str) -> Option<Self> {
        let (qualified, rest) = text.trim().split_once('(')?;
        let (mut depth, mut start, mut params) = (0, 0, Vec::new());
        for (at, character) in rest.char_indices() {
            match character {
                '(' | '[' => depth += 1,
                ')' | ']' if depth > 0 => depth -= 1,
                ',' | ')' if depth == 0 => {
                    let declaration = rest[start..at].split('=').next()?.trim();
                    let param = |(ty, name): (&str, &str)| SchemaParam {
                        name: name.to_owned(),
                        is_tensor: ty.starts_with("Tensor"),
                    };
                    params.extend(declaration.rsplit_once(' ').map(param));
                    start = at + 1;
                    if character == ')' {
                        let name = qualified.rsplit("::").next()?.split('.').next()?.to_owned();
                        return Some(Self { name, params, text: text.trim().to_owned() });
                    }
                }
                _ => {}
            }
        }
        None
    }
}
